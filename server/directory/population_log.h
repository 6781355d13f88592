// Tells the operator, through the log, how many people are on, and whether a proxy is hiding their addresses.
#pragma once

#include <optional>

#include "server/mail/queues.h"

namespace periapsis {

class Directory;

class PopulationLog {
public:
    // Each gives the line to log, if one is due.
    std::optional<LogLine> headcount(const Directory& directory, TimePoint now);
    std::optional<LogLine> check_for_proxy(const Directory& directory, const RoomSummary& changed);

private:
    std::optional<TimePoint> next_headcount_at_;
    bool has_judged_addresses_ = false;
};

}  // namespace periapsis
