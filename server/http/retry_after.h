// How long a busy service has asked its caller to wait.
#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "common/base/clock.h"

namespace periapsis {

// Reads the retry-after-ms header, or else Retry-After. The result is at most an hour.
std::optional<Duration> read_retry_after(const std::string& milliseconds, const std::string& seconds_or_date,
                                         std::time_t now);

}  // namespace periapsis
