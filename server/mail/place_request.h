// A shard's request that the directory find a client a place, and the directory's replies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/errors.h"
#include "common/os/address.h"
#include "server/rooms/summary.h"

namespace periapsis {

// Identifies one connection, as distinct from later ones in the same slot.
struct Ticket {
    std::size_t peer = 0;
    std::uint64_t serial = 0;
    // The directory fills it in.
    std::size_t shard = 0;

    bool operator==(const Ticket&) const = default;
};

struct CreateRoom {
    std::string game;
    int seats = 0;
    bool is_private = false;
};

// Joins the best public room for the game, or else creates one.
struct QuickMatch {
    CreateRoom room;
    // Rooms that have already refused this request.
    std::vector<std::string> avoid;
};

struct JoinRoom {
    std::string code;
};

// From a member whose seat is not on this shard.
struct ResumeSeat {
    std::string code;
    std::string token_hash;
};

// From a member who was admitted before the server's password changed.
struct ConfirmPassword {
    std::string code;
};

struct ListRooms {
    int page = 0;
};

// For more people at a member's computer.
struct AddSeats {
    int count = 0;
};

// A connection has at most one of these outstanding.
struct PlaceRequest {
    // Null if the goal is of another kind.
    template <typename Goal>
    const Goal* as() const {
        return std::get_if<Goal>(&goal);
    }

    std::variant<CreateRoom, QuickMatch, JoinRoom, ResumeSeat, ConfirmPassword, ListRooms, AddSeats> goal;
    Ticket ticket;
    Ip ip = 0;
    std::string password;
    std::string device;
    // Wrong codes and passwords on this connection so far.
    int misses = 0;
    // By another shard of this server.
    bool was_redirected = false;
    // A server that the client could not reach, which a gateway must not offer again.
    Endpoint failed_server;
};

// The connection closed while it waited for a reply.
struct Cancel {
    Ticket ticket;
};

// `people` count against max_players until the shard releases the reservation.
struct Placed {
    Ticket ticket;
    std::string code;
    int people = 0;
    bool is_new_room = false;
};

// Follows each Placed, once its people are either in a RoomSummary or refused.
struct ReleaseReservation {
    int people = 0;
};

struct Denial {
    Ticket ticket;
    Refusal refusal;
};

struct Redirect {
    Ticket ticket;
    // To another shard, or else to another server.
    int port_step = 0;
    std::optional<Endpoint> server;
};

struct Listing {
    Ticket ticket;
    std::vector<RoomSummary> rooms;
    int page = 0;
    int pages = 0;
};

}  // namespace periapsis
