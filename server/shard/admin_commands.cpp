#include "server/shard/admin_commands.h"

#include "proto/lobby.pb.h"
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

void carry_out_in(Room& room, const AdminCommand& order, ShardQueues& queues, TimePoint now) {
    if (order.kind == AdminCommand::Kind::preview) return queues.to_directory.send(preview_of(room));
    if (order.kind == AdminCommand::Kind::close)
        return close_room(room, {Reason::room_closed, "The server's operator closed the room."});
    if (std::ranges::count(room.members, order.member, &Member::id) == 0) return;
    remove_member(room, order.member, now,
                  order.kind == AdminCommand::Kind::ban ? Remover::ban : Remover::server_operator);
}

}  // namespace

void carry_out(const AdminCommand& order, Lobby& lobby, ShardQueues& queues, TimePoint now) {
    RoomTable& rooms = lobby.rooms();
    if (order.kind == AdminCommand::Kind::drain) return rooms.drain();
    if (order.kind == AdminCommand::Kind::announce) {
        pb::Notice notice;
        notice.set_announcement(order.text);
        return lobby.transport().send_to_all(notice);
    }
    if (HostedRoom* hosted = rooms.find(order.code))
        rooms.change(*hosted, now, [&] { carry_out_in(hosted->room(), order, queues, now); });
}

}  // namespace periapsis
