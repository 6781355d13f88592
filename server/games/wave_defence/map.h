// An arena's walls, with collision and line-of-sight tests. Walls lie on a tile grid, which keeps both cheap.
#pragma once

#include <vector>

#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {

constexpr double tile_units = 50;

// In tiles.
struct Wall {
    int column = 0;
    int row = 0;
    int columns = 0;
    int rows = 0;

    Vec2 low() const { return Vec2(column, row) * tile_units; }
    Vec2 high() const { return Vec2(column + columns, row + rows) * tile_units; }
};

class Map {
public:
    Map(glm::ivec2 tiles, std::vector<Wall> walls, std::vector<Vec2> pads);

    Vec2 size() const { return Vec2(tiles_) * tile_units; }
    const std::vector<Wall>& walls() const { return walls_; }
    const std::vector<Vec2>& pads() const { return pads_; }

    // Tiles are numbered row by row, with a solid ring round the arena, so a free one has all its neighbours.
    int stride() const { return tiles_.x + 2; }
    int tile_count() const { return stride() * (tiles_.y + 2); }
    int tile_at(Vec2 position) const;
    Vec2 centre_of(int tile) const;
    bool is_solid(int tile) const { return clearance_[tile] == 0; }
    // 0 in a wall, 1 beside one, and 2 elsewhere.
    int clearance(int tile) const { return clearance_[tile]; }

    // Where a body ends up that tries to move by `travel`.
    Vec2 slide(Vec2 from, Vec2 travel, double radius) const;

    bool fits_at(Vec2 position, double radius) const;
    // The position itself if a body fits there, or else a free one nearby. `position` may be in a wall or off
    // the map.
    Vec2 nearest_free_spot(Vec2 position, double radius) const;

    struct Hit {
        double distance = 0;
        // The normal of the face that was hit; zero if no wall is within the range.
        Vec2 normal{};
    };
    // `direction` has length 1.
    Hit cast(Vec2 from, Vec2 direction, double range) const;
    bool has_line_of_sight(Vec2 from, Vec2 to) const;
    // Whether a body can go straight from one to the other, grazing a wall at most.
    bool has_clear_path(Vec2 from, Vec2 to, double radius) const;

private:
    Vec2 push_out(Vec2 position, double radius) const;

    glm::ivec2 tiles_;
    std::vector<Wall> walls_;
    std::vector<Vec2> pads_;
    std::vector<std::uint8_t> clearance_;
    // For each tile, a linked list of the walls that a body centred in it could touch. `near_` has the heads.
    struct Link {
        std::int16_t wall = 0;
        std::int16_t next = -1;
    };
    std::vector<std::int16_t> near_;
    std::vector<Link> links_;
};

}  // namespace periapsis::wave_defence
