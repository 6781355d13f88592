// Stands between the rooms and a real game, and keeps its own record of what the server did, to hold clients
// to.
#pragma once

#include <map>
#include <set>

#include "server/games/catalog.h"
#include "tests/world/insist.h"

namespace periapsis::simulation {

// A command of this kind does nothing. Every command must end with a number of its own, which the game never
// sees.
constexpr std::uint32_t idle_command = 99;

// The one row of a table that is added to each view.
struct Stamp {
    Cell match = 0;
    Cell digest = 0;
};

Stamp stamp_of(const View& view);
// Of all but the stamp's table.
Cell digest_of(const View& view);

struct Evidence {
    // A match, through all its restarts.
    struct Lineage {
        // Each stage of its progress, and when that was last current.
        std::vector<std::pair<Checkpoint, TimePoint>> stages;
        bool is_running = false;
    };

    explicit Evidence(const TimePoint& clock) : now(clock) {}

    const TimePoint& now;
    // By the stamp's match. Each restart makes a new one.
    std::vector<std::vector<Event>> events;
    std::map<Cell, Lineage> lineages;
    std::set<Cell> commands_carried_out;
    // What was current at this time must be on the disk, or something later.
    TimePoint safe_until;
    // Rooms catch what a game throws, so a broken promise waits here.
    std::string broken;
};

void add_witnesses(Catalog& catalog, Evidence& evidence);

}  // namespace periapsis::simulation
