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

    void subscribe(PeerIndex peer, Room& room, MemberId member) {
        by_peer_[peer] = &stream_of(room);
        by_peer_[peer]->subscribe(peer, member);
    }
    // Returns the connection that the member had, if any.
    std::optional<PeerIndex> unsubscribe(Room& room, MemberId member) {
        const std::optional<PeerIndex> peer = stream_of(room).unsubscribe(member);
        if (peer) by_peer_[*peer] = nullptr;
        return peer;
    }

    // An input from a connection that is in no room is ignored.
    void store_input(PeerIndex peer, std::string_view message, TimePoint now) {
        if (by_peer_[peer] != nullptr && !by_peer_[peer]->store_input(peer, message, now, stats_))
            stats_.count(Drop::malformed);
    }

private:
    Transport& transport_;
    Stats& stats_;
    std::unordered_map<const Room*, RoomStream> streams_;
    std::vector<RoomStream*> by_peer_;
};

}  // namespace periapsis
