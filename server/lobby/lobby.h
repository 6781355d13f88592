// Handles each client's requests: finds it a room through the directory, then passes the rest to that room.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/games/catalog.h"
#include "server/mail/queues.h"
#include "server/replication/replication.h"
#include "server/rooms/room_table.h"
#include "server/transport/transport.h"

namespace periapsis {

namespace pb {
class Enter;
class Request;
}  // namespace pb

// A client that is in no room, and has asked nothing for this long, is disconnected.
constexpr Duration lingering_limit = 1min;

struct LobbyConfig {
    const Limits& limits;
    const Catalog& catalog;
    std::string password;
    std::string public_address;
};

class Lobby {
public:
    Lobby(const LobbyConfig& config, Transport& transport, RoomTable& rooms, Replication& replication,
          Mailbox<ToDirectory>& directory, Stats& stats);
    ~Lobby();

    // The time for all the calls that follow.
    void set_time(TimePoint now) { now_ = now; }

    void on_open(PeerIndex peer);
    void on_request(PeerIndex peer, std::string_view message);
    void on_close(PeerIndex peer);

    void on_reply(const Placed& placed, bool is_overloaded);
    void on_reply(const Denial& denial);
    void on_reply(const Redirect& redirect);
    void on_reply(const Listing& listing);
    // Handles one request that waited behind a reply. Returns false if there is none to handle.
    bool handle_next_queued(PeerIndex peer);

    void on_departure(Room& room, const Departure& departure);
    void dismiss_lingerers();
    void dismiss_everyone(const Refusal& farewell);

private:
    struct Client;
    // A request that waits for the directory.
    struct Pending;

    void handle(PeerIndex peer, const pb::Request& request);
    void handle_in_room(PeerIndex peer, const pb::Request& request);
    void apply(PeerIndex peer, const pb::Request& request);
    void enter(PeerIndex peer, const pb::Request& request);
    void ask_directory(PeerIndex peer, const pb::Request& request, PlaceRequest place);
    std::unique_ptr<Pending> take_pending(Ticket ticket);
    void take_place(const Placed& placed, const Pending& pending, bool is_overloaded);
    Credentials credentials_of(PeerIndex peer, const pb::Enter& enter) const;
    bool resume(PeerIndex peer, const pb::Enter& enter);
    void attach(PeerIndex peer, RoomTable::Place place);
    void dismiss(PeerIndex peer, const Refusal& farewell);
    void forget(PeerIndex peer);

    LobbyConfig config_;
    Transport& transport_;
    RoomTable& rooms_;
    Replication& replication_;
    Mailbox<ToDirectory>& directory_;
    Stats& stats_;
    std::string welcome_;
    // By peer.
    std::vector<Client> clients_;
    std::uint64_t last_serial_ = 0;
    TimePoint now_;
};

}  // namespace periapsis
