// Takes each connection's requests: finds it a room through the directory, then passes the rest to that room.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/games/catalog.h"
#include "server/mail/queues.h"
#include "server/shard/room_table.h"
#include "server/transport/transport.h"

namespace periapsis {

namespace pb {
class Enter;
class Request;
}  // namespace pb

// A connection that is in no room, and has asked nothing for this long, is closed.
constexpr Duration lingering_limit = 1min;

struct ShardConfig {
    const Limits& limits;
    const Catalog& catalog;
    Identity identity;
    std::string public_address;
    std::string client_url;
    // Whether a restart will find them again.
    bool keeps_rooms = false;
    std::string password;
    // The members of the rooms that will be resumed, on all shards.
    int returning = 0;
};

class Lobby : Transport::Handler {
public:
    Lobby(const ShardConfig& config, std::unique_ptr<DatagramSocket> wire, ShardQueues& queues, Stats& stats);
    ~Lobby() override;

    Transport& transport() { return transport_; }
    RoomTable& rooms() { return rooms_; }

    void receive(TimePoint now);
    void on_answer(const Placed& grant);
    void on_answer(const Denial& denial);
    void on_answer(const Redirect& referral);
    void on_answer(const Listing& listing);
    void dismiss_lingerers();
    void dismiss_everyone(const Refusal& farewell);

private:
    // A request that waits for the directory.
    struct Pending;

    struct Visitor {
        // 0 while the slot is free.
        std::uint64_t serial = 0;
        RoomTable::Place place;
        RateLimiter requests;
        // Those that are refused or make no sense, too.
        RateLimiter messages;
        int misses = 0;
        TimePoint asked_at;
        std::unique_ptr<Pending> pending;
    };

    void on_open(PeerIndex peer) override;
    bool on_reliable(PeerIndex peer, std::string_view message) override;
    bool on_stream(PeerIndex peer, std::string_view message) override;
    void on_close(PeerIndex peer) override;
    bool is_in_room(PeerIndex peer) const override { return visitors_[peer].place.room != nullptr; }

    void handle(PeerIndex peer, const pb::Request& request);
    void handle_queued(PeerIndex peer, const Pending& answered);
    void handle_in_room(PeerIndex peer, const pb::Request& request);
    void apply(PeerIndex peer, const pb::Request& request);
    void enter(PeerIndex peer, const pb::Request& request);
    bool resume(PeerIndex peer, const pb::Enter& enter);
    std::string password_proof(const pb::Enter& enter) const;
    void ask(PeerIndex peer, const pb::Request& request, PlaceRequest ask);
    std::unique_ptr<Pending> claim(Ticket ticket);
    void use_grant(const Placed& grant, const Pending& pending);
    void seat(PeerIndex peer, HostedRoom& hosted, const pb::Enter& enter);
    void refuse(PeerIndex peer, const Refusal& refusal);
    void dismiss(PeerIndex peer, const Refusal& farewell);
    void forget(PeerIndex peer);

    const Limits& limits_;
    const Catalog& catalog_;
    ShardQueues& queues_;
    Stats& stats_;
    std::string password_;
    std::string welcome_;
    Transport transport_;
    RoomTable rooms_;
    std::vector<Visitor> visitors_;
    std::uint64_t last_serial_ = 0;
    TimePoint now_;
};

}  // namespace periapsis
