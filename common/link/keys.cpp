#include "common/link/keys.h"

#include <sodium.h>

#include <stdexcept>

#include "common/link/bytes.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw std::runtime_error("libsodium cannot start");
}

std::string transcript(const std::string& client_key, const std::string& server_key, Cipher cipher) {
    return "periapsis key exchange 1" + client_key + server_key + (cipher == Cipher::aes ? "aes" : "");
}

}  // namespace

std::string secret_bytes(std::size_t count) {
    start_sodium();
    std::string bytes(count, '\0');
    randombytes_buf(bytes.data(), count);
    return bytes;
}

std::uint64_t secret_number() {
    start_sodium();
    std::uint64_t number = 0;
    randombytes_buf(&number, sizeof number);
    return number;
}

std::uint32_t secret_below(std::uint32_t bound) {
    start_sodium();
    return randombytes_uniform(bound);
}

std::string digest(std::string_view bytes) {
    start_sodium();
    std::string hash(crypto_generichash_BYTES, '\0');
    crypto_generichash(writable(hash), hash.size(), bytes_of(bytes), bytes.size(), nullptr, 0);
    return hash;
}

std::string to_hex(std::string_view bytes) {
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes_of(bytes), bytes.size());
    return hex;
}

std::string from_hex(std::string_view hex) {
    std::string bytes(hex.size() / 2, '\0');
    const int failed =
        sodium_hex2bin(writable(bytes), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr);
    return failed == 0 ? bytes : "";
}

std::string fingerprint(std::string_view identity_key) {
    std::string text;
    for (std::size_t at = 0; at < 10; at += 2)
        text += (at == 0 ? "" : "-") + to_hex(digest(identity_key).substr(at, 2));
    return text;
}

Identity::Identity(std::string_view seed) : secret_(crypto_sign_SECRETKEYBYTES, '\0') {
    start_sodium();
    std::string unused(crypto_sign_PUBLICKEYBYTES, '\0');
    crypto_sign_seed_keypair(writable(unused), writable(secret_), bytes_of(seed));
}

Identity Identity::generate() {
    return Identity(secret_bytes(crypto_sign_SEEDBYTES));
}

std::optional<Identity> Identity::from_secret(std::string_view secret) {
    if (secret.size() != crypto_sign_SECRETKEYBYTES) return std::nullopt;
    // The secret is the seed and then the public key, so damage to either half can be detected.
    Identity identity(secret.substr(0, crypto_sign_SEEDBYTES));
    if (identity.secret_ != secret) return std::nullopt;
    return identity;
}

std::string Identity::public_key() const {
    return secret_.substr(crypto_sign_SEEDBYTES);
}

std::optional<Identity::Accepted> Identity::accept(std::string_view offer) const {
    pb::KeyOffer theirs;
    if (!parse_message(offer, theirs) || theirs.exchange_key().size() != crypto_kx_PUBLICKEYBYTES) {
        return std::nullopt;
    }
    const KeyExchange ours;
    PacketCipher::Keys keys;
    if (crypto_kx_server_session_keys(keys.receive.data(), keys.send.data(), bytes_of(ours.public_key_),
                                      bytes_of(ours.secret_key_), bytes_of(theirs.exchange_key())) != 0) {
        return std::nullopt;
    }

    const Cipher cipher = theirs.has_aes() ? fastest_cipher() : Cipher::chacha;
    const std::string signed_bytes = transcript(theirs.exchange_key(), ours.public_key_, cipher);
    std::string signature(crypto_sign_BYTES, '\0');
    crypto_sign_detached(writable(signature), nullptr, bytes_of(signed_bytes), signed_bytes.size(),
                         bytes_of(secret_));
    pb::KeyAnswer answer;
    answer.set_exchange_key(ours.public_key_);
    answer.set_identity_key(public_key());
    answer.set_signature(signature);
    answer.set_uses_aes(cipher == Cipher::aes);
    return Accepted{answer.SerializeAsString(), PacketCipher(keys, cipher)};
}

KeyExchange::KeyExchange(Cipher best)
    : best_(best), public_key_(crypto_kx_PUBLICKEYBYTES, '\0'), secret_key_(crypto_kx_SECRETKEYBYTES, '\0') {
    start_sodium();
    crypto_kx_keypair(writable(public_key_), writable(secret_key_));
}

std::string KeyExchange::offer() const {
    pb::KeyOffer offer;
    offer.set_exchange_key(public_key_);
    offer.set_has_aes(best_ == Cipher::aes);
    return offer.SerializeAsString();
}

std::optional<KeyExchange::Agreed> KeyExchange::finish(std::string_view answer) const {
    pb::KeyAnswer theirs;
    if (!parse_message(answer, theirs) || theirs.exchange_key().size() != crypto_kx_PUBLICKEYBYTES ||
        theirs.identity_key().size() != crypto_sign_PUBLICKEYBYTES ||
        theirs.signature().size() != crypto_sign_BYTES || (theirs.uses_aes() && best_ != Cipher::aes)) {
        return std::nullopt;
    }
    const Cipher cipher = theirs.uses_aes() ? Cipher::aes : Cipher::chacha;
    const std::string signed_bytes = transcript(public_key_, theirs.exchange_key(), cipher);
    PacketCipher::Keys keys;
    if (crypto_sign_verify_detached(bytes_of(theirs.signature()), bytes_of(signed_bytes), signed_bytes.size(),
                                    bytes_of(theirs.identity_key())) != 0 ||
        crypto_kx_client_session_keys(keys.receive.data(), keys.send.data(), bytes_of(public_key_),
                                      bytes_of(secret_key_), bytes_of(theirs.exchange_key())) != 0) {
        return std::nullopt;
    }
    return Agreed{theirs.identity_key(), PacketCipher(keys, cipher)};
}

}  // namespace periapsis
