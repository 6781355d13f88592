#include "server/shard/admin_commands.h"

#include "server/rooms/members.h"

namespace periapsis {
namespace {

RoomPreview preview_of(const Room& room) {
    RoomPreview preview{room.code, room.game, room.tick};
    if (!room.match) return preview;
    preview.view.reset(room.game->info().schema);
    room.match->view(room.match->viewpoint((1U << room.seats.size()) - 1), preview.view);
    return preview;
}

}  // namespace

void carry_out(const AdminCommand& command, Room& room, Mailbox<ToDirectory>& directory, TimePoint now) {
    if (command.kind == AdminCommand::Kind::preview) return directory.send(preview_of(room));
    if (command.kind == AdminCommand::Kind::close)
        return close_room(room, {Reason::room_closed, "The server's operator closed the room."});
    if (std::ranges::count(room.members, command.member, &Member::id) == 0) return;
    remove_member(room, command.member, now,
                  command.kind == AdminCommand::Kind::ban ? Remover::ban : Remover::server_operator);
}

}  // namespace periapsis
