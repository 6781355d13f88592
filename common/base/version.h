// The versions of the release and of the wire protocol.
#pragma once

#include <cstdint>
#include <string_view>

namespace periapsis {

constexpr std::string_view release = PERIAPSIS_RELEASE;

// Raised only by a change that an older peer cannot ignore.
constexpr std::uint32_t protocol_version = 1;

}  // namespace periapsis
