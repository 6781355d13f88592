// What a client is told once, when a match begins, so that it can read and draw the snapshots.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/view/view.h"

namespace periapsis {

namespace pb {
class MatchInfo;
}

constexpr std::uint32_t match_track_count = 7;

struct MatchInfo {
    // From 1 in each room.
    std::uint32_t number = 0;
    std::string game;
    Schema schema;
    SharedDials dials;
    // The music that it starts with; below match_track_count.
    std::uint32_t track = 0;

    bool operator==(const MatchInfo&) const = default;
};

void write_match_info(const MatchInfo& info, pb::MatchInfo& message);
// Nothing if the message passes a limit of view.h, or has a dial that is no sane number.
std::optional<MatchInfo> read_match_info(const pb::MatchInfo& message);

}  // namespace periapsis
