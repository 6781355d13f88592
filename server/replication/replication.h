// Keeps each room's stream, and routes each connection's inputs to it.
#pragma once

#include <unordered_map>
#include <vector>

#include "server/replication/room_stream.h"

namespace periapsis {

class Replication {
public:
    Replication(Transport& transport, Stats& stats)
        : transport_(transport), stats_(stats), by_peer_(transport.capacity()) {}

    RoomStream& stream_of(Room& room) { return streams_.try_emplace(&room, room, transport_).first->second; }
    // Its members must have been unsubscribed.
    void remove(const Room& room) { streams_.erase(&room); }

    void subscribe(PeerIndex peer, Room& room, MemberId member);
    // Returns the connection that the member had, if any.
    std::optional<PeerIndex> unsubscribe(Room& room, MemberId member);

    void store_input(PeerIndex peer, std::string_view message, TimePoint now);

private:
    Transport& transport_;
    Stats& stats_;
    std::unordered_map<const Room*, RoomStream> streams_;
    std::vector<RoomStream*> by_peer_;
};

}  // namespace periapsis
