// An Input on the wire. Presses travel as counters, so a lost datagram loses no tap.
#pragma once

#include <cstdint>

#include "common/base/input.h"

namespace periapsis {

namespace pb {
class Controls;
}

std::uint32_t count_presses(std::uint32_t counters, std::uint32_t pressed);

void write_controls(const Input& input, std::uint32_t counters, pb::Controls& controls);

// `counters` holds the last frame's press counters, and is updated.
Input read_controls(const pb::Controls& controls, std::uint32_t& counters);

}  // namespace periapsis
