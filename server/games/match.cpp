#include "server/games/match.h"

#include <algorithm>
#include <stdexcept>

namespace periapsis {

std::vector<int> saved_numbers(const Checkpoint& checkpoint, const std::string& key, std::size_t count,
                               int low, int high) {
    const auto found = checkpoint.find(key);
    if (found == checkpoint.end() || found->second.size() != count ||
        !std::ranges::all_of(found->second,
                             [=](std::int64_t value) { return value >= low && value <= high; })) {
        throw std::runtime_error("the checkpoint's " + key + " is missing or out of range");
    }
    return {found->second.begin(), found->second.end()};
}

Verdict offer_advice(Match& match, const Advice& advice, Tick now) {
    if (now - advice.asked_at > static_cast<Tick>(to_ticks(max_advice_age_s))) return Verdict::too_old;
    if (advice.confidence < least_confidence) return Verdict::unsure;
    return match.take_advice(advice);
}

}  // namespace periapsis
