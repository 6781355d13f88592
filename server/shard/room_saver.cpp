#include "server/shard/room_saver.h"

#include "server/rooms/checkpoint.h"

namespace periapsis {
namespace {

// Each save costs the disk two syncs. A room that changes faster than this is saved only by poll().
constexpr Rate prompt_saves{20, 20s};

}  // namespace

void RoomSaver::assume_saved(const Room& room, TimePoint now) {
    saved_ = save_room(room, now);
}

void RoomSaver::on_change(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory) {
    is_deferred_ = !saves_.allows(prompt_saves, now);
    if (!is_deferred_) save(room, now, directory);
}

void RoomSaver::poll(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory) {
    if (std::exchange(is_deferred_, false) || (room.match && room.match->save() != progress_))
        save(room, now, directory);
}

void RoomSaver::save(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory) {
    progress_ = room.match ? room.match->save() : Checkpoint();
    std::string bytes = save_room(room, now);
    if (bytes == saved_) return;
    saved_ = bytes;
    saves_.spend(prompt_saves, now);
    directory.send(RoomSaved{room.code, std::move(bytes)});
}

}  // namespace periapsis
