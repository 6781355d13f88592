#include "server/games/near_miss/contact.h"

namespace periapsis::near_miss {

// Unrolled, the torus is a plane with a copy of the target at every multiple of its size, and the gap is a
// ray across it. The ray passes the copies one column at a time along its faster axis, and in each can only
// touch the nearest.
std::optional<double> first_contact(Vec2 gap, Vec2 closing, double reach, Vec2 size, double horizon) {
    gap -= size * glm::round(gap / size);
    if (dot(gap, gap) <= reach * reach) return 0.0;
    if (closing == Vec2(0)) return std::nullopt;

    const int along = std::abs(closing.x) >= std::abs(closing.y) ? 0 : 1;
    const int across = 1 - along;
    const double column_step = std::copysign(size[along], closing[along]);
    const double speed = length(closing);
    const Vec2 way = closing / speed;
    // A copy can be touched this long before the ray reaches its column.
    const double lead = reach / std::abs(closing[along]);

    for (std::int64_t column = 0;; ++column) {
        Vec2 copy{};
        copy[along] = static_cast<double>(column) * column_step;
        const double passes_at = (copy[along] - gap[along]) / closing[along];
        if (passes_at - lead > horizon) return std::nullopt;
        copy[across] = size[across] * std::round((gap[across] + closing[across] * passes_at) / size[across]);

        // Uses the miss distance, since the usual quadratic formula loses precision far away.
        const double miss = dot(copy - gap, perpendicular(way));
        if (std::abs(miss) > reach) continue;
        const double time = (dot(copy - gap, way) - std::sqrt(reach * reach - miss * miss)) / speed;
        if (time >= 0) return time <= horizon ? std::optional(time) : std::nullopt;
    }
}

}  // namespace periapsis::near_miss
