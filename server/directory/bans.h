// The operator's bans.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/link/limits.h"
#include "common/os/address.h"

namespace periapsis {

constexpr std::size_t max_bans = 4000;

// A ban stores a device id at full size, so that an id that was truncated in the file can be detected.
inline std::string padded_device(std::string device) {
    device.resize(device_bytes);
    return device;
}

// A ban is of one device or of one address, never both.
struct Ban {
    bool covers(const std::string& other_device, Ip other_ip) const {
        if (ip) return *ip == other_ip;
        return !other_device.empty() && device.starts_with(other_device) &&
               device == padded_device(other_device);
    }
    bool operator==(const Ban&) const = default;

    std::string device;
    std::optional<Ip> ip;
    // The player's name at the time of the ban.
    std::string name;
};

using Bans = std::vector<Ban>;

}  // namespace periapsis
