// The shard's publish step: passes what has changed in a room on to its members, the schedule and the
// directory.
#include "server/rooms/describe.h"
#include "server/rooms/phases.h"
#include "server/shard/shard.h"

namespace periapsis {

void Shard::publish_changes() {
    while (Room* room = rooms_.take_changed()) {
        rooms_.guard(*room, [&] { publish(*room); });
        // If the guard has just closed the room, it comes round again to have that published.
        if (!room->members.empty() || room->outbox.changed) continue;
        log(*room, LogLine::Level::info, "closed");
        records_[room].advisor.close(*room, queues_);
        queues_.to_directory.send(RoomClosed{room->code});
        records_.erase(room);
        replication_.remove(*room);
        rooms_.remove(*room);
    }
}

void Shard::publish(Room& room) {
    RoomRecord& record = records_[&room];
    Outbox outbox = std::exchange(room.outbox, {});
    report(room, outbox);

    const bool runs = is_running(room);
    if (std::exchange(record.is_scheduled, runs) != runs)
        runs ? schedule_.add(&room, now_) : schedule_.remove(&room);
    book(room);
    if (room.members.empty()) return;

    record.advisor.on_change(room, queues_);
    replication_.stream_of(room).publish(outbox, now_);
    if (outbox.changed) record.saver.on_change(room, now_, queues_.to_directory);
    if (RoomSummary summary = summary_of(room); summary != record.reported) {
        record.reported = summary;
        queues_.to_directory.send(std::move(summary));
    }
}

void Shard::report(Room& room, Outbox& outbox) {
    for (std::string& line : outbox.log) log(room, LogLine::Level::info, std::move(line));
    if (!outbox.failure.empty()) {
        stats_.room_failures.add();
        log(room, LogLine::Level::error, std::move(outbox.failure));
    }
    for (int i = 0; i < outbox.matches_finished; ++i)
        queues_.to_directory.send(MatchFinished{room.game->info().id});
    for (const Departure& departure : outbox.departures) {
        queues_.to_directory.send(departure);
        lobby_.on_departure(room, departure);
    }
}

void Shard::book(const Room& room) {
    load_.book(records_[&room].booking, room.members.empty() ? 0 : room.booked_cost, now_);
    // At once, since hundreds of rooms can ask to start in one pass.
    rooms_.set_fully_booked(load_.is_fully_booked());
}

void Shard::log(const Room& room, LogLine::Level level, std::string text) {
    if (queues_.to_directory.is_backed_up()) return;
    queues_.to_directory.send(LogLine{level, room.code, room.game->info().id, std::move(text)});
}

}  // namespace periapsis
