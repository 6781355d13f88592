#include "server/shard/shard.h"

#include "proto/lobby.pb.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/shard/admin_commands.h"

namespace periapsis {
namespace {

// With the heartbeat's own period, this keeps the longest silence at a quarter of a second.
constexpr Duration sweep_period = 45ms;
// Shorter than any pause between rounds, so that every round is saved.
constexpr Duration save_period = 500ms;
// An empty server still wakes, so that /healthz can tell it from a stuck one.
constexpr Duration empty_period = 1s;
// Time for a lost goodbye to be sent again.
constexpr Duration shutdown_period = 700ms;
// A gap this long between two passes means that the process or its machine was suspended.
constexpr Duration suspension = 5s;

}  // namespace

Shard::Shard(const ShardConfig& config, DatagramSocket& socket, ShardQueues& queues, Stats& stats,
             TimePoint now)
    : keeps_rooms_(config.keeps_rooms),
      queues_(queues),
      stats_(stats),
      transport_(config.lobby.limits, config.identity, config.client_url, socket, stats, config.returning),
      replication_(transport_, stats),
      lobby_(config.lobby, transport_, rooms_, replication_, queues.to_directory, stats),
      load_(config.lobby.limits),
      now_(now),
      due_(now) {
    stats_.last_wake = now;
}

void Shard::resume_room(Room restored) {
    // Not guarded: closing the room would delete its file, so a failure here must stop the start-up.
    Room& room = rooms_.add(std::move(restored));
    records_[&room].saver.assume_saved(room, now_);
    publish(room);
}

std::optional<Shard::Sleep> Shard::run_once(const ReadClock& clock) {
    now_ = clock();
    const Duration since_last = now_ - stats_.last_wake.exchange(now_, std::memory_order_relaxed);
    lobby_.set_time(now_);
    if (since_last > suspension) rooms_.for_each([&](Room& room) { extend_holds(room, since_last); });
    for (Room* room : schedule_.next_items())
        rooms_.guard(*room, [&] { replication_.stream_of(*room).prefetch(); });
    publish_changes();

    handle(transport_.receive(now_));
    read_mail();
    if (!stop_by_) tick_rooms(clock);
    if (now_ >= next_sweep_) sweep();
    if (now_ >= next_save_) save_rooms();
    transport_.flush();

    measure_load(clock());
    const std::optional<Sleep> sleep = choose_sleep();
    if (sleep) due_ = sleep->until;
    return sleep;
}

void Shard::handle(std::span<const Transport::Event> events) {
    using Kind = Transport::Event::Kind;
    for (const Transport::Event& event : events) {
        switch (event.kind) {
            case Kind::input: replication_.store_input(event.peer, event.message, now_); continue;
            case Kind::opened: lobby_.on_open(event.peer); break;
            case Kind::request: lobby_.on_request(event.peer, event.message); break;
            case Kind::closed: lobby_.on_close(event.peer); break;
        }
        publish_changes();
    }
}

void Shard::read_mail() {
    for (const ToShard& message : queues_.to_shard.take()) {
        std::visit(Overloaded{[&](const Placed& placed) { on_placed(placed); },
                              [&](const Headcount& count) { transport_.set_headcount(count.people); },
                              [&](const AdminCommand& command) { on_command(command); },
                              [&](const AdvicePoll& poll) { on_advice_poll(poll); },
                              [&](const AdviceReply& reply) { on_advice(reply); },
                              [&](const AdviceTally& tally) {
                                  if (Room* room = rooms_.find(tally.code))
                                      replication_.stream_of(*room).show(tally);
                              },
                              [&](const Shutdown&) { shut_down(); },
                              [&](const auto& reply) {
                                  lobby_.on_reply(reply);
                                  handle_queued(reply.ticket.peer);
                              }},
                   message);
        publish_changes();
    }
}

void Shard::on_placed(const Placed& placed) {
    lobby_.on_reply(placed, load_.is_full());
    // The client may not have been seated after all, so the directory gets the room's true state.
    if (Room* room = rooms_.find(placed.code)) {
        records_[room].reported = {};
        rooms_.mark_changed(*room);
    } else if (placed.is_new_room) {
        queues_.to_directory.send(RoomClosed{placed.code});
    }
    publish_changes();
    queues_.to_directory.send(ReleaseReservation{placed.people});
    handle_queued(placed.ticket.peer);
}

void Shard::handle_queued(PeerIndex peer) {
    while (lobby_.handle_next_queued(peer)) publish_changes();
}

void Shard::on_command(const AdminCommand& command) {
    if (command.kind == AdminCommand::Kind::drain) return rooms_.start_draining();
    if (command.kind == AdminCommand::Kind::announce) {
        pb::Notice notice;
        notice.set_announcement(command.text);
        return transport_.send_to_all(notice);
    }
    if (Room* room = rooms_.find(command.code))
        rooms_.guard(*room, [&] { carry_out(command, *room, queues_.to_directory, now_); });
}

// The advisor waits for an answer to both of these, even if the room has gone.
void Shard::on_advice_poll(const AdvicePoll& poll) {
    AdviceRequest request{poll.code};
    if (Room* room = rooms_.find(poll.code))
        rooms_.guard(*room, [&] { request = records_[room].advisor.answer_poll(*room); });
    queues_.to_advisor.send(std::move(request));
}

void Shard::on_advice(const AdviceReply& reply) {
    AdviceResult result{reply.code, reply.id};
    if (Room* room = rooms_.find(reply.code))
        rooms_.guard(*room, [&] { result = records_[room].advisor.take_advice(*room, reply); });
    queues_.to_advisor.send(std::move(result));
}

void Shard::shut_down() {
    stop_by_ = now_ + shutdown_period;
    transport_.stop_admitting();
    save_rooms();
    lobby_.dismiss_everyone(
        keeps_rooms_ ? Refusal(Reason::restarting, "The server is restarting. Try again in a moment.")
                     : Refusal(Reason::shutdown, "The server is shutting down."));
}

void Shard::tick_rooms(const ReadClock& clock) {
    TimePoint began = clock();
    schedule_.run_due(now_, [&](Room* room, TimePoint due) {
        rooms_.guard(*room, [&] {
            if (!is_running(*room)) return;
            RoomStream& stream = replication_.stream_of(*room);
            const std::array<Input, max_seats> inputs = stream.take_inputs(now_);
            run_tick(*room, std::span(inputs).first(room->seats.size()), stream.events(), now_);
            stream.send_snapshots(now_);
        });
        const TimePoint ended = clock();
        stats_.count_tick(began - due, ended - began);
        began = ended;
    });
    publish_changes();
}

// Checks every deadline, from the rooms' down to the connections'.
void Shard::sweep() {
    next_sweep_ = now_ + sweep_period;
    if (!stop_by_) {
        rooms_.for_each([this](Room& room) {
            rooms_.guard(room, [&] {
                replication_.stream_of(room).sweep(now_);
                watch_members(room, now_);
                if (!room.members.empty()) watch_phase(room, now_);
                records_[&room].advisor.sweep(room, queues_);
            });
            book(room);
        });
        publish_changes();
    }
    lobby_.dismiss_lingerers();
    handle(transport_.sweep());
}

void Shard::save_rooms() {
    next_save_ = now_ + save_period;
    rooms_.for_each([this](Room& room) {
        rooms_.guard(room, [&] { records_[&room].saver.poll(room, now_, queues_.to_directory); });
    });
    publish_changes();
}

void Shard::measure_load(TimePoint ended) {
    stats_.busy_nanoseconds.add((ended - now_) / 1ns);
    load_.add({due_, now_, ended});
    rooms_.set_fully_booked(load_.is_fully_booked());
    if (load_.is_overloaded() == stats_.is_overloaded.load(std::memory_order_relaxed)) return;
    stats_.is_overloaded = load_.is_overloaded();
    queues_.to_directory.send(Overload{load_.is_overloaded()});
}

std::optional<Shard::Sleep> Shard::choose_sleep() const {
    if (stop_by_) {
        if (transport_.is_empty() || now_ >= *stop_by_) return std::nullopt;
        return Sleep{next_sweep_, true};
    }
    if (!schedule_.is_empty()) return Sleep{schedule_.next_due(), false};
    if (transport_.has_handshakes_waiting()) return Sleep{now_, true};
    return Sleep{transport_.is_empty() && rooms_.is_empty() ? now_ + empty_period : next_sweep_, true};
}

}  // namespace periapsis
