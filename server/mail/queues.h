// What a shard says to the directory and the advisor, and they to it. They share nothing else.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "common/base/errors.h"
#include "common/base/overloaded.h"
#include "common/os/address.h"
#include "server/base/mailbox.h"
#include "server/games/game.h"
#include "server/rooms/advice_tally.h"
#include "server/rooms/summary.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

// Names one connection, and no later one that takes its slot.
struct Ticket {
    std::size_t peer = 0;
    std::uint64_t serial = 0;
    // The directory fills it in.
    std::size_t shard = 0;

    bool operator==(const Ticket&) const = default;
};

// A connection has one of these outstanding at most.
struct PlaceRequest {
    // `new_password` is from a member who was let in before the server's password changed.
    enum class Kind { create, join, quick, resume, new_password, list, more_seats };

    Ticket ticket;
    Ip ip = 0;
    Kind kind = Kind::join;
    std::string password;
    std::string device;
    // For create and quick.
    std::string game;
    int seats = 0;
    bool is_private = false;
    std::string code;
    int page = 0;
    // How many more people the server would then hold.
    int people = 0;
    // Rooms that have turned this quick match away.
    std::vector<std::string> avoid;
    // Wrong codes and passwords on this connection so far.
    int misses = 0;
    // For resume.
    std::string token_hash;
    // By another shard of this server.
    bool was_redirected = false;
    // For a gateway: not this one again.
    Endpoint failed_server;
};

// The connection closed while it waited for an answer.
struct Cancel {
    Ticket ticket;
};

// Follows each Placed, once its people are either in a RoomSummary or turned away.
struct ReleaseReservation {
    int people = 0;
};

// Comes before the RoomSummary that lacks this member.
struct Departed {
    std::string token_hash;
    Reason reason = Reason::left;
    std::string text;
};

struct RoomClosed {
    std::string code;
};

// The shard has begun, or ceased, to hold new rooms or matches back.
struct Overload {
    bool is_on = false;
};

struct MatchFinished {
    std::string game;
};

struct RoomSaved {
    std::string code;
    std::string bytes;
};

// A room as it looked at one tick. The view has no tables outside a match.
struct RoomPreview {
    std::string code;
    const Game* game = nullptr;
    Tick tick = 0;
    View view;
};

using ToDirectory = std::variant<PlaceRequest, Cancel, ReleaseReservation, RoomSummary, Departed, RoomClosed,
                                 LogLine, MatchFinished, RoomSaved, RoomPreview, Overload>;

struct Placed {
    Ticket ticket;
    std::string code;
    bool is_new_room = false;
    int people = 0;
};

struct Denial {
    Ticket ticket;
    Reason reason = Reason::bad_request;
    std::string text;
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

// How many people the server holds, for its greeting.
struct Headcount {
    int people = 0;
};

// The operator's.
struct AdminCommand {
    enum class Kind { kick, ban, close, announce, drain, preview };

    Kind kind = Kind::preview;
    std::string code;
    std::uint32_t member = 0;
    std::string text;
};

struct Shutdown {};

// A room has a question. It is written only when the room's turn comes, so that it is fresh.
struct AdviceWanted {
    std::string code;
    std::uint32_t match = 0;
};

struct AdvicePoll {
    std::string code;
};

// Follows each Turn, with or without a question.
struct AdviceRequest {
    std::string code;
    std::uint32_t epoch = 0;
    Tick tick = 0;
    // Whose share of the budget it comes out of.
    Ip payer = 0;
    std::optional<Question> question;
};

struct AdviceReply {
    std::string code;
    std::uint64_t id = 0;
    std::uint32_t epoch = 0;
    Advice advice;
    // As in the question, and the chosen option's name.
    std::string unit_name;
    int seat = -1;
    std::string choice;
};

// Follows each AdviceReply.
struct AdviceResult {
    std::string code;
    std::uint64_t id = 0;
    Verdict verdict = Verdict::other_run;
    // For the room's players.
    std::string words;
};

// The room wants no answer to anything that it has asked.
struct AdviceCancel {
    std::string code;
    bool has_closed = false;
};

using ToAdvisor = std::variant<AdviceWanted, AdviceRequest, AdviceResult, AdviceCancel>;
using ToShard = std::variant<Placed, Denial, Redirect, Listing, Headcount, AdminCommand, Shutdown, AdvicePoll,
                             AdviceReply, AdviceTally>;

// Each shard has its own.
struct ShardQueues {
    Mailbox<ToDirectory> to_directory;
    Mailbox<ToAdvisor> to_advisor;
    Mailbox<ToShard> to_shard;
};

}  // namespace periapsis
