// Asks a server how many people it holds, and times the answer, without connecting.
#pragma once

#include <optional>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

struct ProbeResult {
    Duration round_trip{};
    int people = 0;
    bool speaks_our_protocol = false;
};

// Blocks for up to two seconds, after the name's look-up. Nothing if there is no answer.
std::optional<ProbeResult> probe(const Address& address);

}  // namespace periapsis
