// What a shard says to the directory and the advisor, and they to it. They share nothing else.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "common/address.h"
#include "common/errors.h"
#include "server/games/game.h"
#include "server/mailbox.h"
#include "server/rooms/summary.h"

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
struct Ask {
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
struct Withdrawal {
    Ticket ticket;
};

// Follows each Grant, once its people are either in a RoomSummary or turned away.
struct Settlement {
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

struct LogLine {
    enum class Level { info, warning, error };

    Level level = Level::info;
    std::string room;
    std::string game;
    std::string text;
    // How many more times it came since it was last written.
    int repeats = 0;

    bool operator==(const LogLine&) const = default;
};

struct MatchFinished {
    std::string game;
};

struct RoomSaved {
    std::string code;
    std::string bytes;
};

// A room as it looked at one tick. The view has no tables outside a match.
struct Glimpse {
    std::string code;
    const Game* game = nullptr;
    Tick tick = 0;
    View view;
};

using ToDirectory = std::variant<Ask, Withdrawal, Settlement, RoomSummary, Departed, RoomClosed, LogLine,
                                 MatchFinished, RoomSaved, Glimpse, Overload>;

struct Grant {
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

struct Referral {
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
struct Order {
    enum class Kind { kick, ban, close, announce, drain, glimpse };

    Kind kind = Kind::glimpse;
    std::string code;
    std::uint32_t member = 0;
    std::string text;
};

struct Shutdown {};

// A room has a question. It is written only when the room's turn comes, so that it is fresh.
struct WantsTurn {
    std::string code;
    std::uint32_t match = 0;
};

struct Turn {
    std::string code;
};

// Follows each Turn, with or without a question.
struct Asked {
    std::string code;
    std::uint32_t epoch = 0;
    Tick tick = 0;
    // Whose share of the budget it comes out of.
    Ip payer = 0;
    std::optional<Question> question;
};

struct Advised {
    std::string code;
    std::uint64_t id = 0;
    std::uint32_t epoch = 0;
    Advice advice;
    // As in the question, and the chosen option's name.
    std::string unit_name;
    int seat = -1;
    std::string choice;
};

// Follows each Advised.
struct Judged {
    std::string code;
    std::uint64_t id = 0;
    Verdict verdict = Verdict::other_run;
    // For the room's players.
    std::string words;
};

// The room wants no answer to anything that it has asked.
struct Hushed {
    std::string code;
    bool has_closed = false;
};

// For a room's players. lobby.proto explains it.
struct AdviceTally {
    std::string code;
    std::uint32_t match = 0;
    std::uint32_t requests = 0;
    std::uint32_t accepted = 0;
    double requests_per_s = 0;
    std::int64_t cost_nanodollars = 0;
    bool is_estimate = false;
    std::string latest;
    std::string trouble;

    bool operator==(const AdviceTally&) const = default;
};

using ToAdvisor = std::variant<WantsTurn, Asked, Judged, Hushed>;
using ToShard =
    std::variant<Grant, Denial, Referral, Listing, Headcount, Order, Shutdown, Turn, Advised, AdviceTally>;

// Each shard has its own.
struct Post {
    Mailbox<ToDirectory> to_directory;
    Mailbox<ToAdvisor> to_advisor;
    Mailbox<ToShard> to_shard;
};

}  // namespace periapsis
