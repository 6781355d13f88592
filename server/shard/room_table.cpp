#include "server/shard/room_table.h"

#include <fmt/format.h>

#include "server/rooms/checkpoint.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"

namespace periapsis {
namespace {

// Each costs the disk two syncs. A room that changes faster is saved only with the others' progress.
constexpr Rate prompt_saves{20, 20s};
constexpr Duration overload_memory = 3s;

}  // namespace

RoomTable::RoomTable(Transport& transport, ShardQueues& queues, Stats& stats, const Limits& limits,
                     Dismiss dismiss)
    : transport_(transport), queues_(queues), stats_(stats), dismiss_(std::move(dismiss)), load_(limits) {}

HostedRoom& RoomTable::open(Room room) {
    room.is_draining = is_draining_;
    room.is_crowded_out = is_gate_closed_;
    Entry& entry = rooms_[room.code];
    entry.hosted = std::make_unique<HostedRoom>(std::move(room), transport_);
    return *entry.hosted;
}

void RoomTable::resume(Room room, TimePoint now) {
    HostedRoom& hosted = open(std::move(room));
    for (const Member& member : hosted.room().members)
        remember_token(member.credentials.token_hash, {&hosted, member.id});
    Entry& entry = rooms_.at(hosted.room().code);
    // Its file says this already.
    entry.saved = save_room(hosted.room(), now);
    // Not guarded: closing the room would delete its file, so a failure here must fail the start.
    pass_on_news(entry, now);
}

void RoomTable::drain() {
    is_draining_ = true;
    for (const auto& entry : rooms_) entry.second.hosted->room().is_draining = true;
}

void RoomTable::count_work(const Load::Pass& pass) {
    load_.add(pass);
    update_gate();
    if (is_gate_closed_) overloaded_until_ = pass.ended + overload_memory;
    const bool is_overloaded = pass.ended < overloaded_until_;
    if (is_overloaded == stats_.is_overloaded.load(std::memory_order_relaxed)) return;
    stats_.is_overloaded = is_overloaded;
    queues_.to_directory.send(Overload{is_overloaded});
}

void RoomTable::update_gate() {
    if (std::exchange(is_gate_closed_, load_.is_fully_booked()) == load_.is_fully_booked()) return;
    for (const auto& entry : rooms_) entry.second.hosted->room().is_crowded_out = is_gate_closed_;
}

void RoomTable::update_booking(Entry& entry, double booked_cost, TimePoint now) {
    if (booked_cost == entry.booked_cost) return;
    const double left = Load::left_of(entry.expected_cost, now - std::exchange(entry.expected_at, now));
    entry.expected_cost = std::max(0.0, left + booked_cost - std::exchange(entry.booked_cost, booked_cost));
    load_.expect(entry.expected_cost - left);
    // At once, since hundreds of rooms can ask to start in one pass.
    update_gate();
}

void RoomTable::skip_time(Duration length) {
    for (const auto& entry : rooms_) extend_holds(entry.second.hosted->room(), length);
}

void RoomTable::take_turn(const AdvicePoll& turn, TimePoint now) {
    AdviceRequest asked{turn.code};
    if (HostedRoom* hosted = find(turn.code))
        change(*hosted, now, [&] { asked = rooms_.at(turn.code).consultation.take_turn(hosted->room()); });
    queues_.to_advisor.send(std::move(asked));
}

void RoomTable::take_advice(const AdviceReply& advised, TimePoint now) {
    AdviceResult judged{advised.code, advised.id};
    if (HostedRoom* hosted = find(advised.code))
        change(*hosted, now,
               [&] { judged = rooms_.at(advised.code).consultation.take_advice(hosted->room(), advised); });
    queues_.to_advisor.send(std::move(judged));
}

void RoomTable::save_progress(TimePoint now) {
    std::vector<HostedRoom*> failed;
    for (auto& code_and_entry : rooms_) {
        Entry& entry = code_and_entry.second;
        const Room& room = entry.hosted->room();
        const bool is_sound = guarded(*entry.hosted, [&] {
            if (std::exchange(entry.is_save_put_off, false) ||
                (room.match && room.match->save() != entry.progress))
                save(entry, now);
        });
        if (!is_sound) failed.push_back(entry.hosted.get());
    }
    publish_all(failed, now);
}

void RoomTable::save(Entry& entry, TimePoint now) {
    const Room& room = entry.hosted->room();
    entry.progress = room.match ? room.match->save() : Checkpoint();
    std::string bytes = save_room(room, now);
    if (bytes == entry.saved) return;
    entry.saved = bytes;
    entry.saves.spend(prompt_saves, now);
    queues_.to_directory.send(RoomSaved{room.code, std::move(bytes)});
}

void RoomTable::report_again(const std::string& code) {
    if (const auto found = rooms_.find(code); found != rooms_.end())
        queues_.to_directory.send(found->second.reported);
}

HostedRoom* RoomTable::find(const std::string& code) {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : found->second.hosted.get();
}

RoomTable::Place RoomTable::find_token(const std::string& token_hash) const {
    const auto found = by_token_.find(token_hash);
    return found == by_token_.end() ? Place{} : found->second;
}

template <typename Action>
bool RoomTable::guarded(HostedRoom& hosted, const Action& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        Room& room = hosted.room();
        stats_.room_failures.add();
        log(room, LogLine::Level::error,
            fmt::format("failed at tick {} with seed {}: {}", room.tick, room.seed, error.what()));
        close_room(room, {Reason::room_closed, "The room closed because of a fault in the server. Sorry."});
        return false;
    }
}

void RoomTable::change(HostedRoom& hosted, TimePoint now, const std::function<void()>& action) {
    std::exception_ptr refusal;
    guarded(hosted, [&] {
        try {
            action();
        } catch (const Refusal&) {
            refusal = std::current_exception();
        }
    });
    publish(hosted, now);
    if (refusal) std::rethrow_exception(refusal);
}

void RoomTable::tick(TimePoint now, const std::function<TimePoint()>& clock) {
    std::vector<HostedRoom*> with_news;
    TimePoint began = clock();
    schedule_.run_due(now, [&](HostedRoom* hosted, TimePoint due) {
        guarded(*hosted, [&] { hosted->tick(now); });
        if (hosted->has_news()) with_news.push_back(hosted);
        const TimePoint ended = clock();
        stats_.count_tick(began - due, ended - began);
        began = ended;
    });
    publish_all(with_news, now);
}

void RoomTable::watch(TimePoint now) {
    std::vector<HostedRoom*> with_news;
    for (auto& entry : rooms_) {
        HostedRoom& hosted = *entry.second.hosted;
        guarded(hosted, [&] {
            hosted.watch(now);
            entry.second.consultation.watch(hosted.room(), queues_);
        });
        update_booking(entry.second, hosted.room().booked_cost, now);
        if (hosted.has_news()) with_news.push_back(&hosted);
    }
    publish_all(with_news, now);
}

// Publishing can remove a room, so it waits until nothing is walking over them.
void RoomTable::publish_all(const std::vector<HostedRoom*>& rooms, TimePoint now) {
    for (HostedRoom* hosted : rooms) publish(*hosted, now);
}

void RoomTable::publish(HostedRoom& hosted, TimePoint now) {
    const Room& room = hosted.room();
    Entry& entry = rooms_.at(room.code);
    // After a failure the room is closed, and passing that on calls no game.
    if (!guarded(hosted, [&] { pass_on_news(entry, now); })) pass_on_news(entry, now);
    if (!room.members.empty()) return;
    log(room, LogLine::Level::info, "closed");
    entry.consultation.close(room, queues_);
    const RoomClosed closed{room.code};
    queues_.to_directory.send(closed);
    rooms_.erase(closed.code);
}

void RoomTable::pass_on_news(Entry& entry, TimePoint now) {
    HostedRoom& hosted = *entry.hosted;
    Room& room = hosted.room();
    Outbox outbox = std::exchange(room.outbox, {});
    for (std::string& line : outbox.log) log(room, LogLine::Level::info, std::move(line));
    for (int i = 0; i < outbox.matches_finished; ++i)
        queues_.to_directory.send(MatchFinished{room.game->info().id});
    for (const Departure& departure : outbox.departures) {
        by_token_.erase(departure.token_hash);
        queues_.to_directory.send(
            Departed{departure.token_hash, departure.farewell.reason(), departure.farewell.what()});
        if (const auto peer = hosted.detach(departure.member)) dismiss_(*peer, departure.farewell);
    }

    const bool runs = is_running(room);
    if (runs && !entry.is_scheduled) schedule_.add(&hosted, now);

    if (!runs && entry.is_scheduled) schedule_.remove(&hosted);
    entry.is_scheduled = runs;

    update_booking(entry, room.members.empty() ? 0 : room.booked_cost, now);
    if (room.members.empty()) return;
    entry.consultation.notice_change(room, queues_);
    hosted.tell_members(outbox, now);
    if (outbox.changed) entry.is_save_put_off = !entry.saves.allows(prompt_saves, now);
    if (outbox.changed && !entry.is_save_put_off) save(entry, now);
    if (RoomSummary summary = summary_of(room); summary != entry.reported) {
        entry.reported = summary;
        queues_.to_directory.send(std::move(summary));
    }
}

void RoomTable::log(const Room& room, LogLine::Level level, std::string text) {
    if (queues_.to_directory.is_backed_up()) return;
    queues_.to_directory.send(LogLine{level, room.code, room.game->info().id, std::move(text)});
}

}  // namespace periapsis
