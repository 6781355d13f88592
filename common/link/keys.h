// Secrets, the server's identity, and the exchange that gives each connection its own keys.
// Keys and tokens are raw bytes in a std::string.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/link/packet_cipher.h"

namespace periapsis {

constexpr std::size_t token_bytes = 32;

std::string secret_bytes(std::size_t count);
std::uint64_t secret_number();
std::uint32_t secret_below(std::uint32_t bound);
// 32 bytes of BLAKE2b.
std::string digest(std::string_view bytes);

std::string to_hex(std::string_view bytes);
// Empty unless all of `hex` is pairs of hex digits.
std::string from_hex(std::string_view hex);

// Short enough for two people to compare over the phone.
std::string fingerprint(std::string_view identity_key);

class Identity {
public:
    static Identity generate();
    // Returns nothing unless `secret` is an undamaged result of secret().
    static std::optional<Identity> from_secret(std::string_view secret);

    const std::string& secret() const { return secret_; }
    std::string public_key() const;

    struct Accepted {
        std::string answer;
        PacketCipher cipher;
    };
    // The server's half: nothing if the offer is malformed.
    std::optional<Accepted> accept(std::string_view offer) const;

private:
    explicit Identity(std::string_view seed);

    std::string secret_;
};

// The client's half.
class KeyExchange {
public:
    // The server falls back on ChaCha unless both ends have AES.
    explicit KeyExchange(Cipher best = fastest_cipher());

    std::string offer() const;

    struct Agreed {
        // The other end has proven that it holds this key. The caller decides whether it is the expected key.
        std::string identity_key;
        PacketCipher cipher;
    };
    std::optional<Agreed> finish(std::string_view answer) const;

    friend class Identity;

private:
    Cipher best_;
    std::string public_key_;
    std::string secret_key_;
};

}  // namespace periapsis
