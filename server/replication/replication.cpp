#include "server/replication/replication.h"

#include "common/link/message.h"
#include "proto/play.pb.h"

namespace periapsis {

void Replication::subscribe(PeerIndex peer, Room& room, MemberId member) {
    by_peer_[peer] = &stream_of(room);
    by_peer_[peer]->subscribe(peer, member);
}

std::optional<PeerIndex> Replication::unsubscribe(Room& room, MemberId member) {
    const std::optional<PeerIndex> peer = stream_of(room).unsubscribe(member);
    if (peer) by_peer_[*peer] = nullptr;
    return peer;
}

void Replication::store_input(PeerIndex peer, std::string_view message, TimePoint now) {
    thread_local pb::InputFrame frame;
    RoomStream* stream = by_peer_[peer];
    if (!parse_message(message, frame) ||
        (stream != nullptr && !stream->store_input(peer, frame, now, stats_)))
        stats_.count(Drop::malformed);
}

}  // namespace periapsis
