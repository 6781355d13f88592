#include "server/net/orders.h"

#include "proto/lobby.pb.h"
#include "server/rooms/members.h"

namespace periapsis {
namespace {

Glimpse glimpse_of(const Room& room) {
    Glimpse glimpse{room.code, room.game, room.tick};
    if (!room.match) return glimpse;
    glimpse.view.reset(room.game->info().schema);
    room.match->view(room.match->viewpoint((1U << room.seats.size()) - 1), glimpse.view);
    return glimpse;
}

void carry_out_in(Room& room, const Order& order, Post& post, TimePoint now) {
    if (order.kind == Order::Kind::glimpse) return post.to_directory.send(glimpse_of(room));
    if (order.kind == Order::Kind::close)
        return close_room(room, {Reason::room_closed, "The server's operator closed the room."});
    if (std::ranges::count(room.members, order.member, &Member::id) == 0) return;
    remove_member(room, order.member, now,
                  order.kind == Order::Kind::ban ? Remover::ban : Remover::server_operator);
}

}  // namespace

void carry_out(const Order& order, Reception& reception, Post& post, TimePoint now) {
    RoomTable& rooms = reception.rooms();
    if (order.kind == Order::Kind::drain) return rooms.drain();
    if (order.kind == Order::Kind::announce) {
        pb::Notice notice;
        notice.set_announcement(order.text);
        return reception.switchboard().send_to_all(notice);
    }
    if (HostedRoom* hosted = rooms.find(order.code))
        rooms.change(*hosted, now, [&] { carry_out_in(hosted->room(), order, post, now); });
}

}  // namespace periapsis
