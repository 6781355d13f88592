// Room codes: short enough to say aloud, and never one that an old invite may still carry.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>

#include "common/base/clock.h"

namespace periapsis {

// Leaves out whatever could be misread for something else: 0 O Q, 1 I L, 2 Z, 5 S, 6, 8 B, and V.
constexpr std::string_view code_alphabet = "ACDEFGHJKMNPRTUWXY3479";
constexpr std::size_t code_length = 4;
// A private room is guarded by its code alone. guesses.h has the odds of guessing one.
constexpr std::size_t private_code_length = 6;
constexpr Duration code_reuse_delay = 1h;
// Half of all short codes. Past this, the oldest released code is reused early, so a free one is quick to
// find.
constexpr std::size_t max_released_codes = 117'000;

class Codes {
public:
    std::string take(TimePoint now, const std::string& prefix = "", std::size_t length = code_length);
    void reserve(const std::string& code) { unavailable_.insert(code); }
    void release(const std::string& code, TimePoint now);

private:
    std::unordered_set<std::string> unavailable_;
    std::deque<std::pair<TimePoint, std::string>> released_;
};

}  // namespace periapsis
