// What a datagram must pass before ENet sees it: its form and its cookie.
#include <doctest/doctest.h>
#include <enet/enet.h>

#include <ostream>

#include "common/link/packet_cipher.h"
#include "server/transport/cookies.h"
#include "server/transport/packet_filter.h"

namespace periapsis {
namespace {

constexpr TimePoint start{1h};
constexpr std::size_t max_message_bytes = 100;

template <typename Struct>
std::string raw(const Struct& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string header(std::uint16_t peer_and_flags = 5) {
    return raw(ENetProtocolHeader{ENET_HOST_TO_NET_16(peer_and_flags | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)});
}

std::string connect_with(std::uint32_t mtu, std::uint32_t channels) {
    return header(ENET_PROTOCOL_MAXIMUM_PEER_ID) +
           raw(ENetProtocolConnect{.header = {ENET_PROTOCOL_COMMAND_CONNECT},
                                   .mtu = ENET_HOST_TO_NET_32(mtu),
                                   .channelCount = ENET_HOST_TO_NET_32(channels),
                                   .data = ENET_HOST_TO_NET_32(0xC00C1EU)});
}

std::string unsequenced(std::uint16_t size, enet_uint8 channel = 1) {
    return raw(ENetProtocolSendUnsequenced{
               {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED, channel}, 0, ENET_HOST_TO_NET_16(size)}) +
           std::string(size, 'u');
}

std::string reliable(std::uint16_t size, enet_uint8 channel = 0) {
    return raw(ENetProtocolSendReliable{{ENET_PROTOCOL_COMMAND_SEND_RELIABLE, channel},
                                        ENET_HOST_TO_NET_16(size)}) +
           std::string(size, 'r');
}

struct Inspector {
    Datagram datagram;

    std::optional<Drop> drop_of(std::string bytes) {
        bytes_ = std::move(bytes);
        return inspect(bytes_, max_message_bytes, datagram);
    }

private:
    // The datagram's messages point into these.
    std::string bytes_;
};

TEST_CASE_FIXTURE(Inspector, "a connect gives up its cookie, and must ask for our MTU and channels") {
    CHECK_FALSE(drop_of(connect_with(1200, 2)));
    CHECK(datagram.cookie == 0xC00C1EU);
    CHECK(drop_of(connect_with(1400, 2)) == Drop::malformed);
    CHECK(drop_of(connect_with(1199, 2)) == Drop::malformed);
    CHECK(drop_of(connect_with(1200, 3)) == Drop::malformed);
    CHECK(drop_of(connect_with(1200, 2) + reliable(20)) == Drop::malformed);
}

TEST_CASE_FIXTURE(Inspector, "stream messages are lifted out, and only the rest needs ENet") {
    CHECK_FALSE(drop_of(header() + unsequenced(20) + reliable(30) + unsequenced(21)));
    CHECK(datagram.peer == 5);
    CHECK(datagram.needs_enet);
    REQUIRE(datagram.stream_messages.size() == 2);
    CHECK(datagram.stream_messages[1] == std::string(21, 'u'));

    const std::string without_time = raw(ENET_HOST_TO_NET_16(6));
    CHECK_FALSE(drop_of(without_time + unsequenced(20)));
    CHECK(datagram.peer == 6);
    CHECK_FALSE(datagram.needs_enet);
    CHECK(datagram.stream_messages.size() == 1);
}

TEST_CASE_FIXTURE(Inspector, "a message is long enough for its seal, within the limit and on its channel") {
    CHECK_FALSE(drop_of(header() + unsequenced(sealing_bytes) + reliable(max_message_bytes)));
    CHECK(drop_of(header() + unsequenced(sealing_bytes - 1)) == Drop::malformed);
    CHECK(drop_of(header() + reliable(max_message_bytes + 1)) == Drop::too_large);
    CHECK(drop_of(header() + unsequenced(20, 0)) == Drop::malformed);
    CHECK(drop_of(header() + reliable(20, 1)) == Drop::malformed);
}

TEST_CASE_FIXTURE(Inspector, "a datagram that is cut short, compressed or a fragment is malformed") {
    for (const std::string& whole : {header() + reliable(20), connect_with(1200, 2)}) {
        CHECK_FALSE(drop_of(whole));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            CHECK(drop_of(whole.substr(0, size)) == Drop::malformed);
        }
    }
    CHECK(drop_of(header(ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) + reliable(20)) == Drop::malformed);
    CHECK(drop_of(header() + raw(ENetProtocolSendFragment{{ENET_PROTOCOL_COMMAND_SEND_FRAGMENT}})) ==
          Drop::malformed);
}

TEST_CASE_FIXTURE(Inspector, "a datagram holds 32 commands at most") {
    const std::string ping = raw(ENetProtocolPing{{ENET_PROTOCOL_COMMAND_PING}});
    std::string bytes = header();
    for (int count = 0; count < 32; ++count) bytes += ping;
    CHECK_FALSE(drop_of(bytes));
    CHECK(drop_of(bytes + ping) == Drop::malformed);
}

TEST_CASE("a cookie is good only from its own address and port, at the server that gave it") {
    const Cookies cookies;
    const std::uint32_t cookie = cookies.issue({1, 4000}, start);
    CHECK(cookies.is_good(cookie, {1, 4000}, start));
    CHECK_FALSE(cookies.is_good(cookie + 1, {1, 4000}, start));
    CHECK_FALSE(cookies.is_good(cookie, {2, 4000}, start));
    CHECK_FALSE(cookies.is_good(cookie, {1, 4001}, start));
    CHECK_FALSE(Cookies().is_good(cookie, {1, 4000}, start));
}

TEST_CASE("a cookie lasts at least one period, and less than two") {
    const Cookies cookies;
    for (const TimePoint issued : {start, start + cookie_period / 2, start + cookie_period - 1ns}) {
        const std::uint32_t cookie = cookies.issue({1, 4000}, issued);
        CHECK(cookies.is_good(cookie, {1, 4000}, issued + cookie_period));
        CHECK_FALSE(cookies.is_good(cookie, {1, 4000}, issued + 2 * cookie_period));
    }
}

}  // namespace
}  // namespace periapsis
