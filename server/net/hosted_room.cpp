#include "server/net/hosted_room.h"

#include <algorithm>

#include "proto/lobby.pb.h"
#include "proto/play.pb.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {

void HostedRoom::attach(PeerIndex peer, MemberId member) {
    attendees_.push_back({.peer = peer, .member = member});
    // A new connection numbers what it says from 1 again.
    member_of(room_, member).last_said = 0;
    mark_back(room_, member);
    room_.outbox.changed = true;

    pb::Notice notice;
    notice.set_entered_as(member);
    switchboard_.send(peer, notice);
}

std::optional<PeerIndex> HostedRoom::detach(MemberId member) {
    const auto found = std::ranges::find(attendees_, member, &Attendee::member);
    if (found == attendees_.end()) return std::nullopt;
    const PeerIndex peer = found->peer;
    attendees_.erase(found);
    return peer;
}

bool HostedRoom::store_input(PeerIndex peer, const pb::InputFrame& frame, TimePoint now, Stats& stats) {
    Attendee& attendee = *std::ranges::find(attendees_, peer, &Attendee::peer);
    attendee.viewer.acknowledge(frame.acked_tick());
    if (const std::uint32_t last = attendee.port.number(); last != 0 && frame.number() > last) {
        stats.inputs_received.add();
        // A client chooses its own numbers, so one gap can only count for so much.
        stats.inputs_lost.add(std::min<std::uint32_t>(frame.number() - last - 1, ticks_per_second));
    }
    return attendee.port.store(frame, now);
}

void HostedRoom::run_command(Attendee& attendee) {
    const auto given = attendee.port.take_command();
    if (!given) return;
    const auto seat = std::ranges::find_if(room_.seats, [&](const Seat& candidate) {
        return candidate.member == attendee.member && candidate.player == given->player;
    });
    std::optional<std::string> refusal = "You are not playing just now.";
    if (seat != room_.seats.end() && room_.phase == Phase::playing) {
        refusal = room_.match->command(static_cast<int>(seat - room_.seats.begin()), given->command);
    }
    pb::Notice notice;
    notice.mutable_command_result()->set_number(given->number);
    notice.mutable_command_result()->set_refusal(refusal.value_or(""));
    switchboard_.send(attendee.peer, notice);
}

void HostedRoom::warm() const {
    prefetch(*this);
    prefetch(attendees_);
    prefetch(room_.seats);
    prefetch(room_.members);
    for (const Attendee& attendee : attendees_) {
        attendee.viewer.warm();
        switchboard_.warm(attendee.peer);
    }
    if (stream_ && !attendees_.empty()) stream_->warm(attendees_.front().viewer);
    if (room_.match) room_.match->warm();
}

void HostedRoom::tick(TimePoint now) {
    if (!stream_ || !is_running(room_)) return;
    std::array<Input, max_seats> inputs{};
    for (Attendee& attendee : attendees_) {
        run_command(attendee);
        for (std::size_t number = 0; number < room_.seats.size(); ++number) {
            const Seat& seat = room_.seats[number];
            if (seat.member == attendee.member) inputs[number] = attendee.port.take(seat.player, now);
        }
    }
    run_tick(room_, std::span(inputs).first(room_.seats.size()), stream_->events(), now);
    if (!room_.match) return;

    stream_->begin_tick(room_.tick);
    for (Attendee& attendee : attendees_) {
        if (is_listening(attendee, now) && attendee.pacer.is_due(room_.tick, attendee.viewer.acknowledged()))
            attendee.pacer.count_sent(send_snapshot(attendee, *stream_, now));
    }
}

// Someone who has long been silent may have gone, and left the address to a stranger.
bool HostedRoom::is_listening(const Attendee& attendee, TimePoint now) const {
    return now - switchboard_.last_heard(attendee.peer) <= 2 * silence_limit;
}

// A match that is paused has no ticks, so whoever has no picture yet is sent the last tick until they have.
void HostedRoom::show_still_match(SnapshotStream& stream, TimePoint now) {
    if (now < next_still_at_) return;
    next_still_at_ = now + heartbeat_period;
    if (stream.tick() != room_.tick) stream.begin_tick(room_.tick);
    for (Attendee& attendee : attendees_) {
        if (is_listening(attendee, now) && attendee.viewer.acknowledged() == 0)
            send_snapshot(attendee, stream, now);
    }
}

std::size_t HostedRoom::send_snapshot(Attendee& attendee, SnapshotStream& stream, TimePoint now) {
    thread_local std::string message;
    SeatSet seats = seats_of(room_, attendee.member);
    if (attendee.port.wants_insight() && (seats == 0 || plays_alone(room_, attendee.member)))
        seats |= with_insight;
    message = stream.body_for(attendee.viewer, *room_.match, seats);

    // Protobuf reads two messages in a row as one.
    pb::Snapshot own;
    own.set_applied_input(attendee.port.number());
    own.set_input_early_ms(
        static_cast<std::uint32_t>(std::min(now - attendee.port.arrived_at(), input_timeout) / 1ms));
    own.AppendToString(&message);
    switchboard_.send(attendee.peer, Channel::stream, message);
    return message.size();
}

void HostedRoom::watch(TimePoint now) {
    std::string state;
    for (Attendee& attendee : attendees_) {
        if (now - switchboard_.last_heard(attendee.peer) >= silence_limit) {
            mark_away(room_, attendee.member, now);
        } else {
            mark_back(room_, attendee.member);
        }
        room_.last_activity = std::max(room_.last_activity, attendee.port.active_at());
        if (attendee.is_owed_state && !switchboard_.is_behind(attendee.peer)) {
            attendee.is_owed_state = false;
            if (state.empty()) state = room_notice(room_, now).SerializeAsString();
            switchboard_.send(attendee.peer, Channel::reliable, state);
        }
        // With no match there is no tick to answer it.
        if (!room_.match) run_command(attendee);
    }
    if (stream_ && room_.match && !is_running(room_)) show_still_match(*stream_, now);
    watch_members(room_, now);
    if (!room_.members.empty()) watch_phase(room_, now);
}

void HostedRoom::show(const AdviceTally& tally) {
    if (!room_.match || tally.match != room_.match_number) return;
    advice_ = advice_notice(tally).SerializeAsString();
    for (const Attendee& attendee : attendees_) switchboard_.send(attendee.peer, Channel::reliable, advice_);
}

void HostedRoom::tell_members(const Outbox& outbox, TimePoint now) {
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
    for (Attendee& attendee : attendees_) {
        if (room_.match && attendee.told_of_match != room_.match_number) {
            attendee.told_of_match = room_.match_number;
            attendee.viewer = Viewer(room_.tick);
            attendee.pacer.begin_match();
            switchboard_.send(attendee.peer, match_notice(room_));
            if (!advice_.empty()) switchboard_.send(attendee.peer, Channel::reliable, advice_);
        }
        if (outbox.changed) attendee.is_owed_state = switchboard_.is_behind(attendee.peer);
        if (outbox.changed && !attendee.is_owed_state)
            switchboard_.send(attendee.peer, Channel::reliable, state);
        for (const std::string& message : messages)
            switchboard_.send(attendee.peer, Channel::reliable, message);
    }
}

}  // namespace periapsis
