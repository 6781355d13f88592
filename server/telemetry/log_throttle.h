// Bounds the log lines that players can cause, so that no one fills the disk by coming and going.
#pragma once

#include <optional>

#include "common/base/rate_limit.h"
#include "server/base/limits.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

class LogThrottle {
public:
    explicit LogThrottle(const Limits& limits);

    // Warnings and errors always pass.
    bool admits(const LogLine& line, TimePoint now);
    // Says how many were left out, a minute after the first of them.
    std::optional<LogLine> summary(TimePoint now);

private:
    Rate rate_;
    RateLimiter limiter_;
    int left_out_ = 0;
    TimePoint summary_at_;
};

}  // namespace periapsis
