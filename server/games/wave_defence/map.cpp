#include "server/games/wave_defence/map.h"

#include <limits>
#include <utility>

namespace periapsis::wave_defence {

Map::Map(glm::ivec2 tiles, std::vector<Wall> walls, std::vector<Vec2> pads)
    : tiles_(tiles),
      walls_(std::move(walls)),
      pads_(std::move(pads)),
      clearance_(tile_count(), 2),
      near_(tile_count(), -1) {
    const auto limit_clearance = [this](int tile, double gap) {
        clearance_[tile] = std::min<std::uint8_t>(clearance_[tile], gap <= 0 ? 0 : gap < tile_units ? 1 : 2);
    };
    for (int tile = 0; tile < tile_count(); ++tile) {
        const Vec2 centre = centre_of(tile);
        limit_clearance(tile, std::min({centre.x, centre.y, size().x - centre.x, size().y - centre.y}));
    }
    constexpr double reach = tile_units / 2 + max_body_radius;
    for (auto index = static_cast<std::int16_t>(walls_.size()); index-- > 0;) {
        const Wall& wall = walls_[index];
        const int first = tile_at(wall.low() - reach);
        const int last = tile_at(wall.high() + reach);
        for (int row = first / stride(); row <= last / stride(); ++row) {
            for (int tile = row * stride() + first % stride(); tile <= row * stride() + last % stride();
                 ++tile) {
                const Vec2 gap =
                    glm::abs(centre_of(tile) - glm::clamp(centre_of(tile), wall.low(), wall.high()));
                limit_clearance(tile, std::max(gap.x, gap.y));
                if (std::max(gap.x, gap.y) >= reach) continue;
                links_.push_back(
                    {index, std::exchange(near_[tile], static_cast<std::int16_t>(links_.size()))});
            }
        }
    }
}

int Map::tile_at(Vec2 position) const {
    const glm::ivec2 tile =
        glm::clamp(glm::ivec2(position * (1 / tile_units)), glm::ivec2(0), tiles_ - 1) + 1;
    return tile.y * stride() + tile.x;
}

Vec2 Map::centre_of(int tile) const {
    return (Vec2(glm::ivec2(tile % stride(), tile / stride())) - 0.5) * tile_units;
}

Vec2 Map::push_out(Vec2 position, double radius) const {
    for (int link = near_[tile_at(position)]; link >= 0; link = links_[link].next) {
        const Wall& wall = walls_[links_[link].wall];
        const Vec2 nearest = glm::clamp(position, wall.low(), wall.high());
        const Vec2 away = position - nearest;
        if (dot(away, away) < radius * radius) position = nearest + unit(away) * radius;
    }
    return glm::clamp(position, Vec2(radius), size() - radius);
}

Vec2 Map::slide(Vec2 from, Vec2 travel, double radius) const {
    // Moves in steps too small to carry the centre into a wall, from where push_out() could not recover it.
    const int steps = 1 + static_cast<int>((std::abs(travel.x) + std::abs(travel.y)) / (0.9 * radius));
    for (int step = 0; step < steps; ++step)
        from = push_out(from + travel / static_cast<double>(steps), radius);
    return from;
}

bool Map::fits_at(Vec2 position, double radius) const {
    for (int link = near_[tile_at(position)]; link >= 0; link = links_[link].next) {
        const Wall& wall = walls_[links_[link].wall];
        if (distance(position, glm::clamp(position, wall.low(), wall.high())) < radius) return false;
    }
    return glm::clamp(position, Vec2(radius), size() - radius) == position;
}

Vec2 Map::nearest_free_spot(Vec2 position, double radius) const {
    position = glm::clamp(position, Vec2(radius), size() - radius);
    // Only a centre that is outside every wall can be pushed out.
    if (fits_at(position, 1)) return push_out(position, radius);
    for (double out = 0;; out += tile_units / 2) {
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1), Vec2(1, 1), Vec2(-1, -1)}) {
            if (const int tile = tile_at(position + way * out); !is_solid(tile))
                return push_out(centre_of(tile), radius);
        }
    }
}

Map::Hit Map::cast(Vec2 from, Vec2 direction, double range) const {
    int tile = tile_at(from);
    const Vec2 centre = centre_of(tile);
    const Vec2 way = glm::sign(direction);
    // How far along the ray the next boundary between tiles is on each axis, and how far apart they are.
    Vec2 next(std::numeric_limits<double>::infinity());
    Vec2 spacing{};
    for (int axis = 0; axis < 2; ++axis) {
        if (way[axis] == 0) continue;
        next[axis] = (centre[axis] + way[axis] * tile_units / 2 - from[axis]) / direction[axis];
        spacing[axis] = tile_units / std::abs(direction[axis]);
    }
    const glm::ivec2 steps = glm::ivec2(way) * glm::ivec2(1, stride());
    while (true) {
        const int axis = next.x < next.y ? 0 : 1;
        if (next[axis] >= range) return {range};
        tile += steps[axis];
        if (is_solid(tile)) return {next[axis], axis == 0 ? Vec2(-way.x, 0) : Vec2(0, -way.y)};
        next[axis] += spacing[axis];
    }
}

bool Map::has_line_of_sight(Vec2 from, Vec2 to) const {
    return cast(from, unit(to - from), distance(from, to)).normal == Vec2(0);
}

bool Map::has_clear_path(Vec2 from, Vec2 to, double radius) const {
    const Vec2 way = unit(to - from);
    const double range = distance(from, to);
    // Casts parallel rays, close enough that the thinnest wall cannot fit between two.
    const int rays = 1 + static_cast<int>(radius / tile_units);
    for (int ray = -rays; ray <= rays; ++ray) {
        if (cast(from + perpendicular(way) * (0.9 * radius * ray / rays), way, range).distance < range)
            return false;
    }
    return true;
}

}  // namespace periapsis::wave_defence
