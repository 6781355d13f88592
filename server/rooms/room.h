// The state of one room. seats.h, members.h and phases.h change it, and none of them asks which game it
// hosts.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/errors.h"
#include "common/base/rate_limit.h"
#include "common/os/address.h"
#include "server/base/limits.h"
#include "server/games/game.h"
#include "server/rooms/summary.h"

namespace periapsis {

constexpr int max_surrenders_per_minute = 10;

struct Credentials {
    std::string token_hash;
    std::string device;
    Ip ip = 0;
    // A hash that shows which server password the member was admitted with. Empty for none.
    std::string password_proof;
};

// One computer in the room, whether or not it is connected just now.
struct Member {
    MemberId id = 0;
    // The user's name, and then the names of guests who play at the same computer.
    std::vector<std::string> names;
    Credentials credentials;
    std::optional<TimePoint> away_since;
    bool ready = false;
    std::uint32_t last_said = 0;
    RateLimiter talk;
};

struct SeatTally {
    int wins = 0;
    int losses = 0;
};

struct Seat {
    enum class Use { open, off, bot };

    // What the seat is while no person has it.
    Use use = Use::open;
    std::string bot;
    MemberId member = 0;
    // An index into that member's names.
    int player = 0;
    Options options;
    SeatTally tally;
    // Someone has played it in the running match, so a bot keeps it going if they leave.
    bool is_in_match = false;
};

struct Removal {
    std::string device;
    std::optional<Ip> ip;
    TimePoint until;
};

struct Result {
    Standing standing;
    std::string name;
};

struct News {
    enum class Kind { joined, left, removed, lost, new_owner, said };

    Kind kind = Kind::joined;
    MemberId member = 0;
    std::string name;
    std::uint32_t phrase = 0;
};

// What has happened in the room since its shard last published it.
struct Outbox {
    bool changed = false;
    std::vector<News> news;
    std::vector<Departure> departures;
    std::vector<std::string> log;
    int matches_finished = 0;
    // For the log, if an exception closed the room.
    std::string failure;
};

struct Room {
    std::string code;
    const Limits* limits = nullptr;
    const Game* game = nullptr;
    Options options;
    bool listed = false;
    bool locked = false;
    // The server is about to stop, so no match may start.
    bool is_draining = false;
    // The server has no time to spare, so a match must wait if it costs more than the room has booked.
    bool is_fully_booked = false;
    // The relative cost of its latest match. The booking lapses a while after that match.
    double booked_cost = 0;
    TimePoint booked_until;

    std::vector<Seat> seats;
    // In order of arrival.
    std::vector<Member> members;
    MemberId owner = 0;
    MemberId last_member_id = 0;
    std::vector<Removal> removals;
    TimePoint last_activity;

    Phase phase = Phase::lobby;
    // When the lobby or the results will move on by themselves.
    std::optional<TimePoint> next_phase_at;
    // Continues from match to match, so that a late snapshot or ack is never mistaken for a new one.
    Tick tick = 0;
    Tick preroll_ends = 0;
    bool paused = false;
    std::unique_ptr<Match> match;
    std::uint32_t match_number = 0;
    std::uint64_t seed = 0;
    // The music that the latest match started with.
    std::optional<std::uint32_t> track;

    RateLimiter surrenders;

    std::vector<Result> results;
    int people_wins = 0;
    int bot_wins = 0;

    Outbox outbox;
};

}  // namespace periapsis
