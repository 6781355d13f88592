// A room together with its members' connections: inputs go in, and snapshots and lobby news come out.
#pragma once

#include <optional>
#include <vector>

#include "server/mail/queues.h"
#include "server/replication/congestion_control.h"
#include "server/replication/input_buffer.h"
#include "server/replication/snapshot_stream.h"
#include "server/rooms/room.h"
#include "server/transport/transport.h"

namespace periapsis {

namespace pb {
class InputFrame;
}

class HostedRoom {
public:
    HostedRoom(Room room, Transport& transport) : room_(std::move(room)), transport_(transport) {}

    Room& room() { return room_; }

    void attach(PeerIndex peer, MemberId member);
    // Gives the connection that the member had, if any.
    std::optional<PeerIndex> detach(MemberId member);

    bool store_input(PeerIndex peer, const pb::InputFrame& frame, TimePoint now, Stats& stats);
    // Prefetches what the coming inputs and tick will use.
    void prefetch() const;
    void tick(TimePoint now);
    // Marks who has fallen silent or come back, and runs the room's own deadlines.
    void watch(TimePoint now);

    // To everyone now, and to whoever comes later in the match.
    void show(const AdviceTally& tally);

    bool has_news() const { return room_.outbox.changed || !room_.outbox.news.empty(); }
    // Sends the members what the outbox has for them.
    void tell_members(const Outbox& outbox, TimePoint now);

private:
    struct Subscriber {
        PeerIndex peer = 0;
        MemberId member = 0;
        // The match whose MatchInfo it has been sent.
        std::uint32_t told_of_match = 0;
        // It is too far behind for each state of the room, and gets the latest once it has caught up.
        bool is_owed_state = false;

        Viewer viewer;
        CongestionControl congestion;
        InputBuffer port;
    };

    void run_command(Subscriber& subscriber);
    bool is_listening(const Subscriber& subscriber, TimePoint now) const;
    // Gives its size.
    std::size_t send_snapshot(Subscriber& subscriber, SnapshotStream& stream, TimePoint now);
    void show_still_match(SnapshotStream& stream, TimePoint now);

    Room room_;
    Transport& transport_;
    std::vector<Subscriber> subscribers_;
    std::optional<SnapshotStream> stream_;
    std::uint32_t streamed_match_ = 0;
    TimePoint next_still_at_;
    // A Notice, or empty.
    std::string advice_;
};

}  // namespace periapsis
