#include "common/link/packet_cipher.h"

#include <sodium.h>

#include <boost/endian/conversion.hpp>

#include "common/base/prefetch.h"
#include "common/link/bytes.h"

namespace periapsis {
namespace {

constexpr std::size_t counter_bytes = 2;
constexpr std::uint64_t window_size = 64;

static_assert(sealing_bytes == counter_bytes + crypto_aead_chacha20poly1305_ietf_ABYTES);
static_assert(sealing_bytes == counter_bytes + crypto_aead_aes256gcm_ABYTES);
static_assert(crypto_aead_chacha20poly1305_ietf_NPUBBYTES == crypto_aead_aes256gcm_NPUBBYTES);

auto nonce_for(Channel channel, std::uint64_t number) {
    std::array<unsigned char, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    nonce[0] = static_cast<unsigned char>(channel);
    boost::endian::store_little_u64(&nonce[4], number);
    return nonce;
}

}  // namespace

struct PacketCipher::AesKeys {
    crypto_aead_aes256gcm_state send;
    crypto_aead_aes256gcm_state receive;
};

Cipher fastest_cipher() {
    static const bool has_aes = sodium_init() >= 0 && crypto_aead_aes256gcm_is_available() == 1;
    return has_aes ? Cipher::aes : Cipher::chacha;
}

PacketCipher::PacketCipher(const Keys& keys, Cipher cipher) : keys_(keys) {
    if (cipher != Cipher::aes) return;
    const auto aes = std::make_shared<AesKeys>();
    crypto_aead_aes256gcm_beforenm(&aes->send, keys.send.data());
    crypto_aead_aes256gcm_beforenm(&aes->receive, keys.receive.data());
    aes_ = aes;
}

void PacketCipher::prefetch() const {
    // libsodium uses only this much of each AES state.
    constexpr std::size_t used_bytes = 320;
    if (!aes_) return;
    prefetch_bytes(&aes_->send, used_bytes);
    prefetch_bytes(&aes_->receive, used_bytes);
}

void PacketCipher::seal(Channel channel, std::string_view plain, std::string& sealed) {
    const std::uint64_t number = ++channels_.at(static_cast<std::size_t>(channel)).sent;
    sealed.resize(plain.size() + sealing_bytes);
    boost::endian::store_little_u16(writable(sealed), static_cast<std::uint16_t>(number));
    const auto encrypt = [&](auto with, const auto* key) {
        with(writable(sealed) + counter_bytes, nullptr, bytes_of(plain), plain.size(), nullptr, 0, nullptr,
             nonce_for(channel, number).data(), key);
    };
    aes_ ? encrypt(crypto_aead_aes256gcm_encrypt_afternm, &aes_->send)
         : encrypt(crypto_aead_chacha20poly1305_ietf_encrypt, keys_.send.data());
}

PacketCipher::Verdict PacketCipher::open(Channel channel, std::string_view sealed, std::string& plain) {
    if (sealed.size() < sealing_bytes) return Verdict::forged;
    Counters& counters = channels_.at(static_cast<std::size_t>(channel));
    // Only the counter's low 16 bits are sent. The full number is the nearest one that ends in those bits.
    const auto ahead =
        static_cast<std::int16_t>(boost::endian::load_little_u16(bytes_of(sealed)) - counters.highest_opened);
    const std::uint64_t number = counters.highest_opened + ahead;

    plain.resize(sealed.size() - sealing_bytes);
    const auto decrypt = [&](auto with, const auto* key) {
        return with(writable(plain), nullptr, nullptr, bytes_of(sealed) + counter_bytes,
                    sealed.size() - counter_bytes, nullptr, 0, nonce_for(channel, number).data(), key) == 0;
    };
    const bool is_genuine = aes_ ? decrypt(crypto_aead_aes256gcm_decrypt_afternm, &aes_->receive)
                                 : decrypt(crypto_aead_chacha20poly1305_ietf_decrypt, keys_.receive.data());
    if (!is_genuine) return Verdict::forged;

    if (ahead > 0) {
        counters.opened = static_cast<std::uint64_t>(ahead) < window_size ? counters.opened << ahead : 0;
        counters.highest_opened = number;
    }
    const std::uint64_t age = counters.highest_opened - number;
    if (age >= window_size || (counters.opened >> age & 1U) != 0) return Verdict::replayed;
    counters.opened |= std::uint64_t{1} << age;
    return Verdict::genuine;
}

}  // namespace periapsis
