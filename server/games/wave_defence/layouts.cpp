#include "server/games/wave_defence/maps.h"

namespace periapsis::wave_defence {
namespace {

constexpr glm::ivec2 tiles{36, 24};

// Mirrors the walls of the top left quarter into the other three. A wall that straddles a middle line is not
// copied across it.
Map mirrored(const std::vector<Wall>& quarter) {
    std::vector<Wall> walls;
    for (const Wall& wall : quarter) {
        const int other_column = tiles.x - wall.column - wall.columns;
        const int other_row = tiles.y - wall.row - wall.rows;
        walls.push_back(wall);
        if (other_column != wall.column) walls.push_back({other_column, wall.row, wall.columns, wall.rows});
        if (other_row == wall.row) continue;
        walls.push_back({wall.column, other_row, wall.columns, wall.rows});
        if (other_column != wall.column) walls.push_back({other_column, other_row, wall.columns, wall.rows});
    }
    std::vector<Vec2> pads;
    for (const double x : {75, 625, 1175, 1725}) pads.insert(pads.end(), {{x, 75}, {x, 1125}});
    for (const double y : {425, 775}) pads.insert(pads.end(), {{75, y}, {1725, y}});
    return {tiles, std::move(walls), std::move(pads)};
}

}  // namespace

const std::vector<Map>& layouts() {
    static const std::vector<Map> all{
        // Pillars.
        mirrored({{6, 5, 2, 2}, {12, 7, 2, 2}, {17, 3, 2, 2}, {6, 11, 2, 2}}),
        // A courtyard with four gates.
        mirrored({{9, 6, 6, 1}, {9, 7, 1, 3}, {4, 4, 2, 2}}),
        // Lanes.
        mirrored({{5, 4, 9, 1}, {14, 8, 8, 1}, {7, 9, 1, 6}}),
        // Crosses.
        mirrored({{6, 6, 7, 1}, {9, 4, 1, 2}, {9, 7, 1, 2}, {17, 4, 2, 3}, {4, 11, 3, 2}}),
        // Steps.
        mirrored({{4, 4, 3, 1}, {9, 7, 3, 1}, {15, 4, 6, 1}, {12, 11, 1, 2}, {4, 9, 1, 6}}),
        // Bastions.
        mirrored({{5, 4, 4, 4}, {14, 5, 1, 4}, {9, 11, 2, 2}}),
    };
    return all;
}

}  // namespace periapsis::wave_defence
