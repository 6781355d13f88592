// Proves that a client can receive at the address it sends from, without keeping anything for it.
#pragma once

#include <cstdint>
#include <string>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace periapsis {

// A cookie is good for at least this long, and less than twice as long.
constexpr Duration cookie_period = 10s;

class Cookies {
public:
    Cookies();

    std::uint32_t issue(Endpoint client, TimePoint now) const;
    bool is_good(std::uint32_t cookie, Endpoint client, TimePoint now) const;

private:
    std::string key_;
};

}  // namespace periapsis
