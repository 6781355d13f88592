// The parts of a running server that the admin port reads and steers. All but `shards` belong to the admin's
// thread.
#pragma once

#include "server/advisor/advisor.h"
#include "server/directory/directory.h"
#include "server/games/catalog.h"
#include "server/state/storage.h"
#include "server/telemetry/stats.h"

namespace periapsis {

// A shard that has not woken for this long is stuck.
constexpr Duration stall_limit = 3s;

struct ServerView {
    bool is_healthy(TimePoint now) const {
        return std::ranges::all_of(
            shards, [now](const Stats& shard) { return now - shard.last_wake.load() <= stall_limit; });
    }

    const Catalog& catalog;
    const Limits& limits;
    std::span<const Stats> shards;
    Directory& directory;
    LogWriter log;
    Storage& storage;
    TimePoint started_at;
    std::string identity_fingerprint;
    // Null without an advisor.
    Advisor* advisor = nullptr;
    // Null unless this server is a gateway.
    const FleetFigures* fleet = nullptr;
};

}  // namespace periapsis
