#include <doctest/doctest.h>

#include <ostream>
#include <vector>

#include "common/base/version.h"
#include "common/link/greeting.h"
#include "common/link/keys.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

using Verdict = PacketCipher::Verdict;

template <typename Value>
Value present(const std::optional<Value>& value) {
    REQUIRE(value.has_value());
    return *value;
}

struct Ends {
    Identity identity = Identity::generate();
    KeyExchange exchange;
    Identity::Accepted server = present(identity.accept(exchange.offer()));
    KeyExchange::Agreed client = present(exchange.finish(server.answer));
    std::string plain;

    std::string seal(std::string_view text = "thrust", Channel channel = Channel::stream) {
        std::string sealed;
        client.cipher.seal(channel, text, sealed);
        return sealed;
    }
    Verdict open(std::string_view sealed, Channel channel = Channel::stream) {
        return server.cipher.open(channel, sealed, plain);
    }
};

std::string flipped(std::string bytes, std::size_t at) {
    bytes.at(at) ^= 1;
    return bytes;
}

TEST_CASE("the ends use AES only if both have it, and no one between them can change their choice") {
    for (const Cipher best : {Cipher::chacha, fastest_cipher()}) {
        Ends ends{.exchange = KeyExchange(best)};
        CHECK(ends.server.cipher.cipher() == best);
        const std::string sealed = ends.seal();
        CHECK(ends.open(flipped(sealed, 4)) == Verdict::forged);
        CHECK(ends.open(sealed) == Verdict::genuine);
        CHECK(ends.plain == "thrust");

        pb::KeyAnswer answer;
        REQUIRE(answer.ParseFromString(ends.server.answer));
        answer.set_uses_aes(!answer.uses_aes());
        CHECK_FALSE(ends.exchange.finish(answer.SerializeAsString()));
    }
}

TEST_CASE_FIXTURE(Ends, "after the key exchange the client knows the server, and each reads the other") {
    CHECK(client.identity_key == identity.public_key());
    const std::string sealed = seal("thrust");
    CHECK(sealed.size() == 6 + sealing_bytes);
    CHECK(sealed.find("thrust") == std::string::npos);
    CHECK(open(sealed) == Verdict::genuine);
    CHECK(plain == "thrust");

    std::string heartbeat;
    server.cipher.seal(Channel::stream, "", heartbeat);
    CHECK(client.cipher.open(Channel::stream, heartbeat, plain) == Verdict::genuine);
    CHECK(plain.empty());
}

TEST_CASE_FIXTURE(Ends, "an altered or shortened message is forged, and does not shut out the real one") {
    const std::string sealed = seal();
    for (std::size_t at = 0; at < sealed.size(); ++at) {
        CHECK(open(flipped(sealed, at)) == Verdict::forged);
        CHECK(open(sealed.substr(0, at)) == Verdict::forged);
    }
    CHECK(open(sealed) == Verdict::genuine);
}

TEST_CASE_FIXTURE(Ends, "a message opens only on its own channel, direction and connection") {
    const std::string sealed = seal();
    CHECK(open(sealed, Channel::reliable) == Verdict::forged);
    CHECK(client.cipher.open(Channel::stream, sealed, plain) == Verdict::forged);
    CHECK(Ends().open(sealed) == Verdict::forged);
    CHECK(open(sealed) == Verdict::genuine);
}

TEST_CASE_FIXTURE(Ends, "a message opens once, and up to 63 behind the newest") {
    std::vector<std::string> sealed(65);
    for (std::string& message : sealed) message = seal();
    CHECK(open(sealed[64]) == Verdict::genuine);
    CHECK(open(sealed[64]) == Verdict::replayed);
    CHECK(open(sealed[1]) == Verdict::genuine);
    CHECK(open(sealed[1]) == Verdict::replayed);
    CHECK(open(sealed[0]) == Verdict::replayed);
}

TEST_CASE_FIXTURE(Ends, "a late reliable message does not fall behind the stream's window") {
    const std::string late = seal("ready", Channel::reliable);
    for (int sent = 0; sent < 100; ++sent) REQUIRE(open(seal()) == Verdict::genuine);
    CHECK(open(late, Channel::reliable) == Verdict::genuine);
}

TEST_CASE_FIXTURE(Ends, "the 16-bit counter wraps without letting an old message in again") {
    const std::string first = seal();
    REQUIRE(open(first) == Verdict::genuine);
    for (int number = 2; number < 0xFFFF; ++number) {
        const std::string sealed = seal();
        if (number % 30'000 == 0) REQUIRE(open(sealed) == Verdict::genuine);
    }
    const std::string before_wrap = seal();
    CHECK(open(seal()) == Verdict::genuine);
    CHECK(open(before_wrap) == Verdict::genuine);
    CHECK(open(first) == Verdict::forged);
    CHECK(open(seal()) == Verdict::genuine);
}

TEST_CASE_FIXTURE(Ends, "a key answer is refused if it was altered, or made for another offer") {
    for (std::size_t at = 0; at < server.answer.size(); ++at) {
        CHECK_FALSE(exchange.finish(flipped(server.answer, at)));
    }
    CHECK_FALSE(KeyExchange().finish(server.answer));
}

TEST_CASE("a key offer needs 32 bytes that give a secret") {
    const auto is_accepted = [](const std::string& key) {
        pb::KeyOffer offer;
        offer.set_exchange_key(key);
        return Identity::generate().accept(offer.SerializeAsString()).has_value();
    };
    CHECK(is_accepted(std::string(32, 'k')));
    CHECK_FALSE(is_accepted(std::string(31, 'k')));
    CHECK_FALSE(is_accepted(std::string(33, 'k')));
    CHECK_FALSE(is_accepted(std::string(32, '\0')));
}

TEST_CASE("an identity comes back from its secret, unless either half is damaged") {
    const Identity identity = Identity::generate();
    CHECK(present(Identity::from_secret(identity.secret())).public_key() == identity.public_key());
    CHECK_FALSE(Identity::from_secret(flipped(identity.secret(), 0)));
    CHECK_FALSE(Identity::from_secret(flipped(identity.secret(), 63)));
    CHECK_FALSE(Identity::from_secret(identity.secret().substr(1)));
}

TEST_CASE("hex is read whole or not at all") {
    CHECK(from_hex(to_hex("\x01\xFE")) == "\x01\xFE");
    CHECK(from_hex("01f").empty());
    CHECK(from_hex("01fg").empty());
}

TEST_CASE("the longest greeting is no longer than a hello, and neither passes for the other") {
    pb::Greeting greeting;
    greeting.set_nonce(7);
    greeting.set_cookie(~0U);
    greeting.set_people(~0U);
    greeting.set_door(pb::Greeting::ADDRESS_FULL);
    greeting.set_client_url(std::string(max_client_url_bytes, 'x'));
    const std::string hello = write_hello(7);
    const std::string reply = write_greeting(greeting);

    CHECK(reply.size() <= hello.size());
    CHECK(read_hello(hello) == 7U);
    CHECK_FALSE(read_hello(reply));
    CHECK_FALSE(read_greeting(hello, greeting));
    CHECK(read_greeting(reply, greeting));
    CHECK(greeting.protocol() == protocol_version);
}

}  // namespace
}  // namespace periapsis
