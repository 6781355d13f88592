// Finds a server by its name, and again whenever it must be dialled, since its address may have changed.
#pragma once

#include <functional>
#include <vector>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

// Gives the addresses last found, without waiting: none while the first look-up runs. Throws if that one
// fails.
using FindServer = std::function<std::vector<Endpoint>(TimePoint now)>;

// Its copies share their look-ups, and must stay on one thread.
FindServer find_by_name(const Address& address);

}  // namespace periapsis
