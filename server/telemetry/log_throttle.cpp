#include "server/telemetry/log_throttle.h"

#include <fmt/format.h>

#include <utility>

#include "common/base/text.h"

namespace periapsis {

LogThrottle::LogThrottle(const Limits& limits) : rate_{6 * std::max(limits.max_players, 1024), 5min} {}

bool LogThrottle::admits(const LogLine& line, TimePoint now) {
    if (line.level != LogLine::Level::info || limiter_.spend(rate_, now)) return true;
    if (left_out_++ == 0) summary_at_ = now + 1min;
    return false;
}

std::optional<LogLine> LogThrottle::summary(TimePoint now) {
    if (left_out_ == 0 || now < summary_at_) return std::nullopt;
    return LogLine{.level = LogLine::Level::warning,
                   .text = fmt::format("left out {} about rooms and refusals in the last minute",
                                       counted(std::exchange(left_out_, 0), "line"))};
}

}  // namespace periapsis
