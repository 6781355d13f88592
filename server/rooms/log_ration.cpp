#include "server/rooms/log_ration.h"

#include <fmt/core.h>

#include <utility>

#include "common/text.h"

namespace periapsis {

LogRation::LogRation(const Limits& limits) : rate_{6 * std::max(limits.max_players, 1024), 5min} {}

bool LogRation::admits(const LogLine& line, TimePoint now) {
    if (line.level != LogLine::Level::info || allowance_.spend(rate_, now)) return true;
    if (left_out_++ == 0) reckon_at_ = now + 1min;
    return false;
}

std::optional<LogLine> LogRation::reckoning(TimePoint now) {
    if (left_out_ == 0 || now < reckon_at_) return std::nullopt;
    return LogLine{.level = LogLine::Level::warning,
                   .text = fmt::format("left out {} about rooms and refusals in the last minute",
                                       counted(std::exchange(left_out_, 0), "line"))};
}

}  // namespace periapsis
