// One room's connected members: buffers their inputs, and sends them snapshots and the room's state.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "server/replication/congestion_control.h"
#include "server/replication/input_buffer.h"
#include "server/replication/snapshot_stream.h"
#include "server/rooms/room.h"
#include "server/rooms/summary.h"
#include "server/transport/transport.h"

namespace periapsis {

class RoomStream {
public:
    RoomStream(Room& room, Transport& transport) : room_(room), transport_(transport) {}

    void subscribe(PeerIndex peer, MemberId member);
    // Returns the connection that the member had, if any.
    std::optional<PeerIndex> unsubscribe(MemberId member);

    // Returns false if the message is malformed.
    bool store_input(PeerIndex peer, std::string_view message, TimePoint now, Stats& stats);
    // Prefetches what the coming inputs and tick will use.
    void prefetch() const;

    // These three are one tick's, in order. They need a match that has been published.
    // Runs waiting commands, and returns each seat's input.
    std::array<Input, max_seats> take_inputs(TimePoint now);
    // The match appends to these.
    std::vector<Event>& events() { return stream_.value().events(); }
    void send_snapshots(TimePoint now);

    // Marks who has fallen silent or come back, and sends what could not be sent earlier.
    void sweep(TimePoint now);
    void publish(const Outbox& outbox, TimePoint now);
    // To everyone now, and to whoever comes later in the match.
    void show(const AdviceTally& tally);

private:
    struct Subscriber {
        PeerIndex peer = 0;
        MemberId member = 0;
        // The match whose MatchInfo it has been sent.
        std::uint32_t told_of_match = 0;
        // It is too far behind to be sent each state of the room, and gets the latest once it has caught up.
        bool is_owed_state = false;

        Viewer viewer;
        CongestionControl congestion;
        InputBuffer inputs;
    };

    void run_command(Subscriber& subscriber);
    bool is_listening(const Subscriber& subscriber, TimePoint now) const;
    // Returns its size.
    std::size_t send_snapshot(Subscriber& subscriber, SnapshotStream& stream, TimePoint now);
    void show_paused_match(SnapshotStream& stream, TimePoint now);

    Room& room_;
    Transport& transport_;
    std::vector<Subscriber> subscribers_;
    std::optional<SnapshotStream> stream_;
    std::uint32_t streamed_match_ = 0;
    TimePoint next_paused_snapshot_;
    // A serialised Notice, or empty.
    std::string advice_;
};

}  // namespace periapsis
