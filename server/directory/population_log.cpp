#include "server/directory/population_log.h"

#include <fmt/format.h>

#include "common/base/text.h"

namespace periapsis {

// Decides once: no proxy as soon as two addresses differ, and a proxy if four players share a private
// address.
std::optional<LogLine> PopulationLog::check_for_proxy(const RoomRegistry& registry,
                                                      const RoomSummary& changed) {
    constexpr int enough_players = 4;
    if (has_judged_addresses_ || changed.members.empty()) return std::nullopt;
    const Ip ip = changed.members.back().ip;
    if (ip == 0 || is_loopback(ip)) return std::nullopt;
    int sharers = 0;
    for (const auto& [code, entry] : registry.rooms()) {
        for (const Person& person : entry.summary.members) {
            sharers += person.ip == ip ? 1 : 0;
            has_judged_addresses_ =
                has_judged_addresses_ || (person.ip != ip && person.ip != 0 && !is_loopback(person.ip));
        }
    }
    if (has_judged_addresses_ || sharers < enough_players) return std::nullopt;
    has_judged_addresses_ = true;
    if (!is_private(ip)) return std::nullopt;
    return LogLine{.level = LogLine::Level::warning,
                   .text = fmt::format(
                       "every player comes from {}. If that is a proxy, such as Docker's for a published "
                       "port, they all share one address's limits and bans; use host networking",
                       to_string(ip))};
}

std::optional<LogLine> PopulationLog::headcount(const RoomRegistry& registry, TimePoint now) {
    if (registry.rooms().empty()) {
        next_headcount_at_.reset();
        return std::nullopt;
    }
    if (!next_headcount_at_) next_headcount_at_ = now + 1min;
    if (now < *next_headcount_at_) return std::nullopt;
    next_headcount_at_ = now + 1min;

    const RoomSummary total = registry.total();
    return LogLine{.text = fmt::format("{}, {}, {}, {}", counted(registry.rooms().size(), "room"),
                                       counted(total.humans, "player"), counted(total.bots, "bot"),
                                       counted(total.spectators, "spectator"))};
}

}  // namespace periapsis
