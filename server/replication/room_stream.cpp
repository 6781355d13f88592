#include "server/replication/room_stream.h"

#include <algorithm>

#include "common/link/bytes.h"
#include "proto/lobby.pb.h"
#include "proto/play.pb.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {

void RoomStream::subscribe(PeerIndex peer, MemberId member) {
    subscribers_.push_back({.peer = peer, .member = member});
    // A new connection numbers its phrases from 1 again.
    member_of(room_, member).last_said = 0;
    mark_back(room_, member);
    room_.outbox.changed = true;

    pb::Notice notice;
    notice.set_entered_as(member);
    transport_.send(peer, notice);
}

std::optional<PeerIndex> RoomStream::unsubscribe(MemberId member) {
    const auto found = std::ranges::find(subscribers_, member, &Subscriber::member);
    if (found == subscribers_.end()) return std::nullopt;
    const PeerIndex peer = found->peer;
    subscribers_.erase(found);
    return peer;
}

bool RoomStream::store_input(PeerIndex peer, std::string_view message, TimePoint now, Stats& stats) {
    thread_local pb::InputFrame frame;
    if (!parse_message(message, frame)) return false;
    Subscriber& subscriber = *std::ranges::find(subscribers_, peer, &Subscriber::peer);
    subscriber.viewer.acknowledge(frame.acked_tick());
    if (const std::uint32_t last = subscriber.inputs.number(); last != 0 && frame.number() > last) {
        stats.inputs_received.add();
        // A client chooses its own numbers, so the loss counted for one gap is capped.
        stats.inputs_lost.add(std::min<std::uint32_t>(frame.number() - last - 1, ticks_per_second));
    }
    return subscriber.inputs.store(frame, now);
}

void RoomStream::run_command(Subscriber& subscriber) {
    const auto given = subscriber.inputs.take_command();
    if (!given) return;
    const auto seat = std::ranges::find_if(room_.seats, [&](const Seat& candidate) {
        return candidate.member == subscriber.member && candidate.player == given->player;
    });
    std::optional<std::string> refusal = "You are not playing just now.";
    if (seat != room_.seats.end() && room_.phase == Phase::playing) {
        refusal = room_.match->command(static_cast<int>(seat - room_.seats.begin()), given->command);
    }
    pb::Notice notice;
    notice.mutable_command_result()->set_number(given->number);
    notice.mutable_command_result()->set_refusal(refusal.value_or(""));
    transport_.send(subscriber.peer, notice);
}

void RoomStream::prefetch() const {
    prefetch_memory(*this);
    prefetch_memory(room_);
    prefetch_memory(subscribers_);
    prefetch_memory(room_.seats);
    prefetch_memory(room_.members);
    for (const Subscriber& subscriber : subscribers_) {
        subscriber.viewer.prefetch();
        transport_.prefetch(subscriber.peer);
    }
    if (stream_ && !subscribers_.empty()) stream_->prefetch(subscribers_.front().viewer);
    if (room_.match) room_.match->prefetch();
}

std::array<Input, max_seats> RoomStream::take_inputs(TimePoint now) {
    std::array<Input, max_seats> inputs{};
    for (Subscriber& subscriber : subscribers_) {
        run_command(subscriber);
        for (std::size_t number = 0; number < room_.seats.size(); ++number) {
            const Seat& seat = room_.seats[number];
            if (seat.member == subscriber.member) inputs[number] = subscriber.inputs.take(seat.player, now);
        }
    }
    return inputs;
}

void RoomStream::send_snapshots(TimePoint now) {
    if (!room_.match || !stream_) return;
    stream_->begin_tick(room_.tick);
    for (Subscriber& subscriber : subscribers_) {
        if (is_listening(subscriber, now) &&
            subscriber.congestion.is_due(room_.tick, subscriber.viewer.acknowledged()))
            subscriber.congestion.count_sent(send_snapshot(subscriber, *stream_, now));
    }
}

// After a long silence, the address may belong to someone else, who must not be sent a stream.
bool RoomStream::is_listening(const Subscriber& subscriber, TimePoint now) const {
    return now - transport_.last_heard(subscriber.peer) <= 2 * silence_limit;
}

// A paused match has no ticks, so a member with no snapshot yet is sent the last tick until it is
// acknowledged.
void RoomStream::show_paused_match(SnapshotStream& stream, TimePoint now) {
    if (now < next_paused_snapshot_) return;
    next_paused_snapshot_ = now + heartbeat_period;
    if (stream.tick() != room_.tick) stream.begin_tick(room_.tick);
    for (Subscriber& subscriber : subscribers_) {
        if (is_listening(subscriber, now) && subscriber.viewer.acknowledged() == 0)
            send_snapshot(subscriber, stream, now);
    }
}

std::size_t RoomStream::send_snapshot(Subscriber& subscriber, SnapshotStream& stream, TimePoint now) {
    thread_local std::string message;
    SeatSet seats = seats_of(room_, subscriber.member);
    if (subscriber.inputs.wants_insight() && (seats == 0 || plays_alone(room_, subscriber.member)))
        seats |= with_insight;
    message = stream.body_for(subscriber.viewer, *room_.match, seats);

    // Protobuf merges concatenated messages, so this connection's fields can be appended to the shared body.
    pb::Snapshot own;
    own.set_applied_input(subscriber.inputs.number());
    own.set_input_early_ms(
        static_cast<std::uint32_t>(std::min(now - subscriber.inputs.arrived_at(), input_timeout) / 1ms));
    std::ignore = own.AppendToString(&message);
    transport_.send(subscriber.peer, Channel::stream, message);
    return message.size();
}

void RoomStream::sweep(TimePoint now) {
    std::string state;
    for (Subscriber& subscriber : subscribers_) {
        if (now - transport_.last_heard(subscriber.peer) >= silence_limit) {
            mark_away(room_, subscriber.member, now);
        } else {
            mark_back(room_, subscriber.member);
        }
        room_.last_activity = std::max(room_.last_activity, subscriber.inputs.active_at());
        if (subscriber.is_owed_state && !transport_.is_behind(subscriber.peer)) {
            subscriber.is_owed_state = false;
            if (state.empty()) state = room_notice(room_, now).SerializeAsString();
            transport_.send(subscriber.peer, Channel::reliable, state);
        }
        // With no match there is no tick, so a waiting command is refused here.
        if (!room_.match) run_command(subscriber);
    }
    if (stream_ && room_.match && !is_running(room_)) show_paused_match(*stream_, now);
}

void RoomStream::show(const AdviceTally& tally) {
    if (!room_.match || tally.match != room_.match_number) return;
    advice_ = advice_notice(tally).SerializeAsString();
    for (const Subscriber& subscriber : subscribers_)
        transport_.send(subscriber.peer, Channel::reliable, advice_);
}

void RoomStream::publish(const Outbox& outbox, TimePoint now) {
    if (!room_.match) stream_.reset();
    if (room_.match && streamed_match_ != room_.match_number) {
        streamed_match_ = room_.match_number;
        advice_.clear();
        stream_.emplace(room_.game->info().schema, room_.match_number);
    }

    const std::string state = outbox.changed ? room_notice(room_, now).SerializeAsString() : "";
    std::vector<std::string> messages;
    messages.reserve(outbox.news.size());
    for (const News& news : outbox.news) messages.push_back(news_notice(news).SerializeAsString());
    for (Subscriber& subscriber : subscribers_) {
        if (room_.match && subscriber.told_of_match != room_.match_number) {
            subscriber.told_of_match = room_.match_number;
            subscriber.viewer = Viewer(room_.tick);
            subscriber.congestion.begin_match();
            transport_.send(subscriber.peer, match_notice(room_));
            if (!advice_.empty()) transport_.send(subscriber.peer, Channel::reliable, advice_);
        }
        if (outbox.changed) subscriber.is_owed_state = transport_.is_behind(subscriber.peer);
        if (outbox.changed && !subscriber.is_owed_state)
            transport_.send(subscriber.peer, Channel::reliable, state);
        for (const std::string& message : messages)
            transport_.send(subscriber.peer, Channel::reliable, message);
    }
}

}  // namespace periapsis
