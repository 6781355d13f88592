// What a room's players are told about the advisor. lobby.proto explains the fields.
#pragma once

#include <cstdint>
#include <string>

namespace periapsis {

struct AdviceTally {
    std::string code;
    std::uint32_t match = 0;
    std::uint32_t requests = 0;
    std::uint32_t accepted = 0;
    double requests_per_s = 0;
    std::int64_t cost_nanodollars = 0;
    bool is_estimate = false;
    std::string latest;
    std::string trouble;

    bool operator==(const AdviceTally&) const = default;
};

}  // namespace periapsis
