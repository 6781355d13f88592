// Bounds the log lines that players can cause, so that no one fills the disk by coming and going.
#pragma once

#include <optional>
#include <utility>

#include "common/base/rate_limit.h"
#include "common/base/text.h"
#include "server/base/limits.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

class LogThrottle {
public:
    explicit LogThrottle(const Limits& limits) : rate_{6 * std::max(limits.max_players, 1024), 5min} {}

    // Warnings and errors always pass.
    bool admits(const LogLine& line, TimePoint now) {
        if (line.level != LogLine::Level::info || limiter_.spend(rate_, now)) return true;
        if (left_out_++ == 0) summary_at_ = now + 1min;
        return false;
    }
    // Says how many were left out, a minute after the first of them.
    std::optional<LogLine> summary(TimePoint now) {
        if (left_out_ == 0 || now < summary_at_) return std::nullopt;
        return LogLine{.level = LogLine::Level::warning,
                       .text = "left out " + counted(std::exchange(left_out_, 0), "line") +
                               " about rooms and refusals in the last minute"};
    }

private:
    Rate rate_;
    RateLimiter limiter_;
    int left_out_ = 0;
    TimePoint summary_at_;
};

}  // namespace periapsis
