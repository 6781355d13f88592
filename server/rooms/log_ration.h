// Bounds the log lines that players can cause, so that no one fills the disk by coming and going.
#pragma once

#include <optional>

#include "common/rate_limit.h"
#include "server/limits.h"
#include "server/rooms/mail.h"

namespace periapsis {

class LogRation {
public:
    explicit LogRation(const Limits& limits);

    // Warnings and errors always pass.
    bool admits(const LogLine& line, TimePoint now);
    // Says how many were left out, a minute after the first of them.
    std::optional<LogLine> reckoning(TimePoint now);

private:
    Rate rate_;
    Allowance allowance_;
    int left_out_ = 0;
    TimePoint reckon_at_;
};

}  // namespace periapsis
