// Tells the operator, through the log, how many people are on, and whether a proxy is hiding their addresses.
#pragma once

#include <optional>

#include "server/directory/room_registry.h"

namespace periapsis {

class PopulationLog {
public:
    // Each gives the line to log, if one is due.
    std::optional<LogLine> headcount(const RoomRegistry& registry, TimePoint now);
    std::optional<LogLine> check_for_proxy(const RoomRegistry& registry, const RoomSummary& changed);

private:
    std::optional<TimePoint> next_headcount_at_;
    bool has_judged_addresses_ = false;
};

}  // namespace periapsis
