#include "server/rooms/room_table.h"

#include <fmt/format.h>

#include <utility>

#include "server/rooms/members.h"

namespace periapsis {

Room& RoomTable::add(Room room) {
    room.is_draining = is_draining_;
    room.is_fully_booked = is_fully_booked_;
    Room& added = rooms_[room.code];
    added = std::move(room);
    for (const Member& member : added.members) add_token(member.credentials.token_hash, {&added, member.id});
    return added;
}

Room* RoomTable::find(const std::string& code) {
    const auto found = rooms_.find(code);
    return found == rooms_.end() ? nullptr : &found->second;
}

RoomTable::Place RoomTable::find_token(const std::string& token_hash) const {
    const auto found = by_token_.find(token_hash);
    return found == by_token_.end() ? Place{} : found->second;
}

void RoomTable::change(Room& room, const std::function<void()>& action) {
    std::exception_ptr refusal;
    guard(room, [&] {
        try {
            action();
        } catch (const Refusal&) {
            refusal = std::current_exception();
        }
    });
    mark_changed(room);
    if (refusal) std::rethrow_exception(refusal);
}

Room* RoomTable::take_changed() {
    Room* room = nullptr;
    for (; room == nullptr && !changed_.empty(); changed_.pop_front()) room = find(changed_.front());
    return room;
}

void RoomTable::start_draining() {
    is_draining_ = true;
    for_each([](Room& room) { room.is_draining = true; });
}

void RoomTable::set_fully_booked(bool is_on) {
    if (std::exchange(is_fully_booked_, is_on) != is_on)
        for_each([is_on](Room& room) { room.is_fully_booked = is_on; });
}

void RoomTable::close_after_failure(Room& room, const std::exception& error) {
    room.outbox.failure =
        fmt::format("failed at tick {} with seed {}: {}", room.tick, room.seed, error.what());
    close_room(room, {Reason::room_closed, "The room closed because of a fault in the server. Sorry."});
}

}  // namespace periapsis
