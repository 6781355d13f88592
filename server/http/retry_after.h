// How long a busy service has asked its caller to wait.
#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "common/base/clock.h"

namespace periapsis {

// From the header retry-after-ms or Retry-After, up to an hour.
std::optional<Duration> read_retry_after(const std::string& milliseconds, const std::string& seconds_or_date,
                                         std::time_t now);

}  // namespace periapsis
