// Encrypts and authenticates one connection's messages, and refuses any that it has seen before.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "common/link/limits.h"

namespace periapsis {

// Two bytes of counter, and the tag.
constexpr std::size_t sealing_bytes = 18;

// AES-256-GCM is several times as fast on short messages, but only where the processor has it.
enum class Cipher { chacha, aes };
Cipher fastest_cipher();

class PacketCipher {
public:
    struct Keys {
        std::array<unsigned char, 32> send{};
        std::array<unsigned char, 32> receive{};
    };

    enum class Verdict { genuine, forged, replayed };

    PacketCipher(const Keys& keys, Cipher cipher);

    void prefetch() const;
    Cipher cipher() const { return aes_ ? Cipher::aes : Cipher::chacha; }

    // Both replace the contents of their last argument, whose memory a caller can reuse.
    void seal(Channel channel, std::string_view plain, std::string& sealed);
    Verdict open(Channel channel, std::string_view sealed, std::string& plain);

private:
    // Each channel has its own counter, or a late reliable resend would fall outside the stream's replay
    // window.
    struct Counters {
        std::uint64_t sent = 0;
        std::uint64_t highest_opened = 0;
        // Bit n stands for highest_opened - n. No message has the number 0.
        std::uint64_t opened = 1;
    };

    struct AesKeys;

    Keys keys_;
    std::shared_ptr<const AesKeys> aes_;
    std::array<Counters, channel_count> channels_{};
};

}  // namespace periapsis
