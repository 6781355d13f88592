// What the writer and the reader of replays agree on. docs/replays.md defines the file.
#pragma once

#include <stdexcept>
#include <string_view>

#include "common/link/match_info.h"

namespace periapsis {

constexpr std::string_view replay_magic = "PERIAPSIS REPLAY";
constexpr std::uint32_t replay_version = 1;

// A chunk opens with a full view, so this bounds both a seek's work and what a crash loses.
constexpr Tick max_chunk_ticks = 5 * ticks_per_second;
// Views further apart than this lie in different chunks, and the wait between them is left out.
constexpr Tick max_replay_gap = ticks_per_second / 2;
constexpr std::size_t max_replay_bytes = 256 << 20;
constexpr std::size_t max_replay_chunks = 20'000;
constexpr std::size_t max_header_bytes = 64 << 10;
constexpr std::size_t max_roster_bytes = 4 << 10;
constexpr std::size_t max_chunk_bytes = 4 << 20;
constexpr std::size_t max_view_events = 1024;
// Enough for a name and the number that tells it from others that look alike.
constexpr int max_roster_name_characters = 40;

// what() is a message to show the player.
class ReplayError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Roster {
    struct Seat {
        std::string name;
        bool is_person = false;
        bool is_away = false;
        int losses = 0;

        bool operator==(const Seat&) const = default;
    };

    std::vector<Seat> seats;
    // The seats of the people at the computer that recorded, in local player order.
    std::vector<int> my_seats;

    bool operator==(const Roster&) const = default;
};

struct ReplayHeader {
    MatchInfo match;
    // Unix time; 0 for a simulated match.
    std::int64_t began_at_s = 0;
    // The roster at the start of the match.
    Roster roster;

    bool operator==(const ReplayHeader&) const = default;
};

struct ReplayFrame {
    Tick tick = 0;
    View view;
    // The events since the previous frame.
    std::vector<Event> events;
    Roster roster;

    bool operator==(const ReplayFrame&) const = default;
};

}  // namespace periapsis
