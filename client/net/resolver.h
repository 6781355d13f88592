// Finds a server by its name, and again whenever it must be dialled, since its address may have changed.
#pragma once

#include <functional>
#include <vector>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

// Returns the addresses last found, or none during the first look-up. Throws if the first one fails.
using FindServer = std::function<std::vector<Endpoint>(TimePoint now)>;

// Copies of the result share their look-ups, and must stay on one thread.
FindServer find_by_name(const Address& address);

}  // namespace periapsis
