// A spectator written from docs/protocol.md alone, with ENet, libsodium and the generated messages.
// `example_client HOST PORT CODE` watches one match in that room, and prints what it decodes.
// It follows no redirect, does not resume, sends no password, and does not pin the server's identity.
#include <enet/enet.h>
#include <sodium.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "proto/link.pb.h"
#include "proto/lobby.pb.h"
#include "proto/play.pb.h"

namespace {

namespace pb = periapsis::pb;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Message = google::protobuf::MessageLite;
using Table = std::map<int64_t, std::vector<int32_t>>;
using View = std::vector<Table>;

constexpr uint32_t protocol = 1;
constexpr uint8_t lobby_channel = 0;
constexpr uint8_t stream_channel = 1;
constexpr uint32_t ticks_per_second = 60;
constexpr uint32_t baseline_max_ticks = 120;
constexpr uint64_t replay_window_packets = 64;
constexpr size_t tag_bytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr auto patience = 3s;

void require(bool holds, const std::string& complaint) {
    if (!holds) throw std::runtime_error(complaint);
}

uint8_t* bytes(std::string& text) {
    return reinterpret_cast<uint8_t*>(text.data());
}

std::array<uint8_t, 12> nonce_for(uint8_t channel, uint64_t number) {
    std::array<uint8_t, 12> nonce{channel};
    for (int i = 0; i < 8; ++i) nonce[4 + i] = static_cast<uint8_t>(number >> (8 * i));
    return nonce;
}

struct Packet {
    uint8_t channel = 0;
    std::string data;
};

// Greeting, Connect, Key exchange and Sealing.
class Link {
public:
    Link() { require(host_ != nullptr, "cannot open a socket"); }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() {
        if (peer_) enet_peer_disconnect_now(peer_, 0);
        enet_host_destroy(host_);
    }

    void connect(const ENetAddress& address) {
        const uint32_t cookie = greet(address);
        host_->mtu = 1200;
        enet_peer_reset(&host_->peers[0]);
        peer_ = enet_host_connect(host_, &address, 2, cookie);
        require(peer_ != nullptr, "cannot connect");
        heard_at_ = Clock::now();
        while (peer_->state != ENET_PEER_STATE_CONNECTED) poll();
        peer_->packetThrottleDeceleration = 0;
        exchange_keys();
    }

    void send(uint8_t channel, const Message& message) {
        const uint64_t number = ++sent_[channel];
        std::string plain = message.SerializeAsString();
        std::string sealed{static_cast<char>(number), static_cast<char>(number >> 8)};
        sealed.resize(2 + plain.size() + tag_bytes);
        crypto_aead_chacha20poly1305_ietf_encrypt(bytes(sealed) + 2, nullptr, bytes(plain), plain.size(),
                                                  nullptr, 0, nullptr, nonce_for(channel, number).data(),
                                                  send_key_.data());
        send_plain(channel, sealed);
    }

    // Waits a millisecond at most.
    std::optional<Packet> receive() {
        std::optional<Packet> packet = poll();
        if (!packet) return {};
        if (!unseal(*packet)) {
            require(packet->channel == stream_channel, "a notice failed to open");
            return {};
        }
        heard_at_ = Clock::now();
        return packet;
    }

private:
    uint32_t greet(const ENetAddress& address) {
        pb::Hello hello;
        hello.set_protocol(protocol);
        hello.set_release("example");
        hello.set_nonce(uint64_t{randombytes_random()} << 32 | randombytes_random());
        hello.set_padding(std::string(300, '\0'));
        std::string question = "\xFF\xFFPERI?" + hello.SerializeAsString();
        for (const auto deadline = Clock::now() + patience; Clock::now() < deadline;) {
            const ENetBuffer out{.data = question.data(), .dataLength = question.size()};
            enet_socket_send(host_->socket, &address, &out, 1);
            enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
            enet_socket_wait(host_->socket, &condition, 500);

            std::string answer(1200, '\0');
            ENetBuffer in{.data = answer.data(), .dataLength = answer.size()};
            ENetAddress sender{};
            answer.resize(std::max(0, enet_socket_receive(host_->socket, &sender, &in, 1)));
            pb::Greeting greeting;
            if (!answer.starts_with("\xFF\xFFPERI!") || !greeting.ParseFromString(answer.substr(7))) continue;
            if (greeting.nonce() != hello.nonce()) continue;
            require(greeting.protocol() == protocol,
                    "release " + greeting.release() + " has another protocol");
            require(greeting.door() == pb::Greeting::OPEN, "the server takes no more connections");
            return greeting.cookie();
        }
        throw std::runtime_error("the server does not answer");
    }

    void exchange_keys() {
        std::string mine(crypto_kx_PUBLICKEYBYTES, '\0');
        std::string secret(crypto_kx_SECRETKEYBYTES, '\0');
        crypto_kx_keypair(bytes(mine), bytes(secret));
        pb::KeyOffer offer;
        offer.set_exchange_key(mine);
        send_plain(lobby_channel, offer.SerializeAsString());

        std::optional<Packet> packet;
        while (!packet || packet->channel != lobby_channel) packet = poll();
        pb::KeyAnswer answer;
        require(answer.ParseFromString(packet->data), "the key answer is malformed");
        std::string theirs = answer.exchange_key();
        std::string identity = answer.identity_key();
        std::string signature = answer.signature();
        std::string transcript = "periapsis key exchange 1" + mine + theirs;
        require(theirs.size() == crypto_kx_PUBLICKEYBYTES && identity.size() == crypto_sign_PUBLICKEYBYTES &&
                    signature.size() == crypto_sign_BYTES &&
                    crypto_sign_verify_detached(bytes(signature), bytes(transcript), transcript.size(),
                                                bytes(identity)) == 0 &&
                    crypto_kx_client_session_keys(receive_key_.data(), send_key_.data(), bytes(mine),
                                                  bytes(secret), bytes(theirs)) == 0,
                "the server's keys do not verify");
    }

    bool unseal(Packet& packet) {
        if (packet.data.size() < 2 + tag_bytes) return false;
        const uint8_t* sealed = bytes(packet.data);
        std::set<uint64_t>& opened = opened_[packet.channel];
        const uint64_t highest = *opened.rbegin();
        const uint64_t number = highest + static_cast<int16_t>((sealed[0] | sealed[1] << 8) - highest);
        if (opened.contains(number) || number + replay_window_packets <= highest) return false;
        std::string plain(packet.data.size() - 2 - tag_bytes, '\0');
        if (crypto_aead_chacha20poly1305_ietf_decrypt(
                bytes(plain), nullptr, nullptr, sealed + 2, packet.data.size() - 2, nullptr, 0,
                nonce_for(packet.channel, number).data(), receive_key_.data()) != 0) {
            return false;
        }
        opened.insert(number);
        if (opened.size() > replay_window_packets) opened.erase(opened.begin());
        packet.data = plain;
        return true;
    }

    void send_plain(uint8_t channel, const std::string& data) {
        const auto flag = channel == lobby_channel ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
        ENetPacket* packet = enet_packet_create(data.data(), data.size(), flag);
        if (enet_peer_send(peer_, channel, packet) != 0) enet_packet_destroy(packet);
    }

    std::optional<Packet> poll() {
        require(Clock::now() < heard_at_ + patience, "the server has gone silent");
        ENetEvent event{};
        enet_host_service(host_, &event, 1);
        require(event.type != ENET_EVENT_TYPE_DISCONNECT, "the server closed the connection");
        if (event.type != ENET_EVENT_TYPE_RECEIVE) return {};
        Packet packet{event.channelID, {event.packet->data, event.packet->data + event.packet->dataLength}};
        enet_packet_destroy(event.packet);
        return packet;
    }

    ENetHost* host_ = enet_host_create(nullptr, 1, 2, 0, 0);
    ENetPeer* peer_ = nullptr;
    Clock::time_point heard_at_;
    std::array<uint8_t, crypto_kx_SESSIONKEYBYTES> send_key_{}, receive_key_{};
    std::array<uint64_t, 2> sent_{};
    // The latest numbers that have been decrypted on each channel. The 0 is where `highest` starts.
    std::array<std::set<uint64_t>, 2> opened_{{{0}, {0}}};
};

// Snapshots, Delta steps and Events.
struct Match {
    pb::MatchInfo info;
    std::map<uint32_t, View> views;
    uint32_t newest_tick = 0;
    int decoded = 0;
    int deltas = 0;
    int skipped = 0;
};

std::optional<View> decode(const Match& match, const pb::Snapshot& snapshot) {
    const auto baseline = match.views.find(snapshot.tick() - snapshot.baseline_age());
    const bool is_whole = snapshot.baseline_age() == 0;
    if (is_whole ? snapshot.match() != match.info.number() : baseline == match.views.end()) return {};
    View view = is_whole ? View(match.info.tables_size()) : baseline->second;

    int table = 0;
    int64_t cursor = 0;
    for (auto next = snapshot.changes().begin(); next != snapshot.changes().end();) {
        const int32_t step = *next++;
        if (table == match.info.tables_size() || (step > 0 && cursor > INT32_MAX)) return {};
        if (step == 0) {
            ++table;
            cursor = 0;
        } else if (step == -1) {
            view[table].erase(cursor++);
        } else if (step < -1) {
            cursor += -1 - step;
        } else {
            std::vector<int32_t>& row = view[table][cursor++];
            row.resize(match.info.tables(table).columns_size());
            for (uint32_t mask = step - 1, column = 0; mask != 0; mask >>= 1, ++column) {
                if ((mask & 1) == 0) continue;
                if (column >= row.size() || next == snapshot.changes().end()) return {};
                row[column] = static_cast<int32_t>(int64_t{row[column]} + *next++);
            }
        }
    }
    return view;
}

void print_table(const Match& match, int table) {
    const pb::MatchInfo::Table& names = match.info.tables(table);
    for (const auto& [id, row] : match.views.at(match.newest_tick)[table]) {
        std::cout << names.name() << " tick=" << match.newest_tick << " id=" << id;
        for (int i = 0; i < names.columns_size(); ++i)
            std::cout << ' ' << names.columns(i).name() << '=' << row[i];
        std::cout << '\n';
    }
}

void take_snapshot(Match& match, const pb::Snapshot& snapshot) {
    const uint32_t tick = snapshot.tick();
    // A snapshot can overtake the notice of its match.
    if (tick == 0 || match.views.contains(tick) || match.info.tables().empty()) return;
    std::optional<View> view = decode(match, snapshot);
    ++(view ? match.decoded : match.skipped);
    if (!view) return;
    if (snapshot.baseline_age() != 0) ++match.deltas;
    match.views[tick] = std::move(*view);
    if (tick < match.newest_tick) return;

    for (int i = 0; i + 6 <= snapshot.events_size(); i += 6) {
        const int32_t* event = snapshot.events().data() + i;
        // An event repeats until its tick is acknowledged.
        if (tick - event[0] <= match.newest_tick) continue;
        std::cout << "event tick=" << tick - event[0] << " kind=" << event[1] << " x=" << event[2]
                  << " y=" << event[3] << " subject=" << event[4] << " cause=" << event[5] << '\n';
    }
    const bool is_new_second = tick / ticks_per_second != match.newest_tick / ticks_per_second;
    match.newest_tick = tick;
    while (match.views.begin()->first + baseline_max_ticks < tick) match.views.erase(match.views.begin());
    if (is_new_second) print_table(match, 0);
    std::cout.flush();
}

void print_results(const Match& match, const pb::RoomState& room) {
    std::cout << "the last view, after " << match.deltas << " deltas:\n";
    for (int table = 0; table < match.info.tables_size(); ++table) print_table(match, table);
    for (const pb::Standing& standing : room.standings()) {
        std::cout << "standing seat=" << standing.seat() << " score=" << standing.score()
                  << " won=" << standing.won() << " name=" << standing.name() << '\n';
    }
    std::cout << "decoded " << match.decoded << " snapshots, skipped " << match.skipped << '\n';
}

// Lobby and Inputs.
void watch(Link& link, const std::string& code) {
    pb::Request request;
    std::string token(32, '\0');
    randombytes_buf(token.data(), token.size());
    request.mutable_enter()->set_token(token);
    request.mutable_enter()->set_name("Example");
    request.mutable_enter()->mutable_join()->set_code(code);
    request.mutable_enter()->mutable_join()->set_watch(true);
    link.send(lobby_channel, request);

    Match match;
    pb::InputFrame frame;
    for (Clock::time_point frame_due;;) {
        // Outside a match, the frames serve as heartbeats.
        if (Clock::now() >= frame_due) {
            frame_due = Clock::now() + 1'000'000us / ticks_per_second;
            frame.set_number(frame.number() + 1);
            frame.set_acked_tick(match.newest_tick);
            link.send(stream_channel, frame);
        }
        const std::optional<Packet> packet = link.receive();
        if (!packet) continue;
        if (packet->channel == stream_channel) {
            if (pb::Snapshot snapshot; snapshot.ParseFromString(packet->data)) take_snapshot(match, snapshot);
            continue;
        }
        pb::Notice notice;
        require(notice.ParseFromString(packet->data), "a notice is malformed");
        require(!notice.has_farewell(), "dismissed: " + notice.farewell().text());
        require(!notice.has_refusal(), "refused: " + notice.refusal().text());
        require(!notice.has_redirect(), "the room is elsewhere, and this client follows no redirect");
        if (notice.has_match()) {
            match = {};
            match.info = notice.match();
        }
        // Someone who arrives during the results waits for the next match.
        if (notice.room().phase() == pb::RESULTS && match.decoded > 0) {
            print_results(match, notice.room());
            return;
        }
    }
}

// Disconnecting alone would leave our place held.
void leave(Link& link) {
    pb::Request request;
    request.mutable_leave();
    link.send(lobby_channel, request);
    for (pb::Notice notice; !notice.has_farewell();) {
        const std::optional<Packet> packet = link.receive();
        if (packet && packet->channel == lobby_channel && !notice.ParseFromString(packet->data)) return;
    }
}

}  // namespace

int main(int argc, char** argv) try {
    require(argc == 4, "usage: example_client HOST PORT CODE");
    require(sodium_init() >= 0 && enet_initialize() == 0, "cannot start libsodium and ENet");
    ENetAddress address{};
    const std::string_view port = argv[2];
    const char* parsed_to = std::from_chars(port.data(), port.data() + port.size(), address.port).ptr;
    require(*parsed_to == '\0' && address.port != 0, "PORT must be from 1 to 65535");
    require(enet_address_set_host(&address, argv[1]) == 0, std::string("cannot find ") + argv[1]);
    Link link;
    link.connect(address);
    watch(link, argv[3]);
    leave(link);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
