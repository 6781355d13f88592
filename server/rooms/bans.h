// Those whom the operator keeps off the server.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "common/address.h"

namespace periapsis {

constexpr std::size_t max_bans = 4000;

// Of one computer or of one address, never both.
struct Ban {
    bool covers(const std::string& other_device, Ip other_ip) const {
        return ip ? *ip == other_ip : device == other_device;
    }
    bool operator==(const Ban&) const = default;

    std::string device;
    std::optional<Ip> ip;
    // What they were called at the time.
    std::string name;
};

using Bans = std::vector<Ban>;

}  // namespace periapsis
