#include "server/http/retry_after.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace periapsis {

std::optional<Duration> read_retry_after(const std::string& milliseconds, const std::string& seconds_or_date,
                                         std::time_t now) {
    const auto bounded = [](double seconds) {
        return from_seconds(seconds > 0 ? std::min(seconds, 3600.0) : 0);
    };
    if (double number = 0; std::istringstream(milliseconds) >> number) return bounded(number / 1000);
    if (double number = 0; std::istringstream(seconds_or_date) >> number) return bounded(number);
    std::tm date{};
    if (!(std::istringstream(seconds_or_date) >> std::get_time(&date, "%a, %d %b %Y %H:%M:%S GMT")))
        return std::nullopt;
    return bounded(std::difftime(timegm(&date), now));
}

}  // namespace periapsis
