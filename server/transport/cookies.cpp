#include "server/transport/cookies.h"

#include <sodium.h>

#include <array>

#include "common/link/bytes.h"
#include "common/link/keys.h"

namespace periapsis {

Cookies::Cookies() : key_(secret_bytes(crypto_shorthash_KEYBYTES)) {}

std::uint32_t Cookies::issue(Endpoint client, TimePoint now) const {
    const std::array<std::int64_t, 3> facts{client.ip, client.port, now.time_since_epoch() / cookie_period};
    std::uint64_t hash = 0;
    static_assert(sizeof hash == crypto_shorthash_BYTES);
    crypto_shorthash(reinterpret_cast<unsigned char*>(&hash),
                     reinterpret_cast<const unsigned char*>(facts.data()), sizeof facts, bytes_of(key_));
    return static_cast<std::uint32_t>(hash);
}

bool Cookies::is_good(std::uint32_t cookie, Endpoint client, TimePoint now) const {
    return cookie == issue(client, now) || cookie == issue(client, now - cookie_period);
}

}  // namespace periapsis
