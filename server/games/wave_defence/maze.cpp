#include "server/games/wave_defence/maps.h"

#include "common/base/random.h"
#include "server/games/wave_defence/waypoint_graph.h"

namespace periapsis::wave_defence {
namespace {

// Square cells, each round a waypoint, with walls one tile thick between them.
constexpr int cells = 13;
constexpr int pitch = lattice_tiles;
// Extra doors make loops. A perfect maze has only one path between two cells, so no one could flank or
// escape.
constexpr double loop_chance = 0.22;

using CellAt = glm::ivec2;
constexpr std::array<CellAt, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool is_inside(CellAt cell) {
    return std::min(cell.x, cell.y) >= 0 && std::max(cell.x, cell.y) < cells;
}

Vec2 middle_of(CellAt cell) {
    return (Vec2(cell * pitch) + (pitch - 1) / 2.0) * tile_units;
}

class Doors {
public:
    void open(CellAt cell, CellAt side) {
        if (!is_inside(cell + side)) return;
        const CellAt first = glm::min(cell, cell + side);
        (side.x != 0 ? open_[0][first.x][first.y] : open_[1][first.y][first.x]) = true;
    }

    void open_all(CellAt cell) {
        for (const CellAt side : sides) open(cell, side);
    }

    // Each run of closed doors is one wall, from the post before it to the post after.
    std::vector<Wall> walls() const {
        std::vector<Wall> walls;
        for (int axis = 0; axis < 2; ++axis) {
            for (int line = 0; line < cells - 1; ++line) {
                for (int first = 0, end = 0; first < cells; first = ++end) {
                    while (end < cells && !open_[axis][line][end]) ++end;
                    if (end == first) continue;
                    const int across = (line + 1) * pitch - 1;
                    const int from = std::max(0, first * pitch - 1);
                    const int tiles = std::min(end * pitch, cells * pitch - 1) - from;
                    walls.push_back(axis == 0 ? Wall{across, from, 1, tiles} : Wall{from, across, tiles, 1});
                }
            }
        }
        return walls;
    }

private:
    // Indexed by the axis along which a door is crossed, the wall line that it is in, and its position in
    // that line.
    std::array<std::array<std::array<bool, cells>, cells>, 2> open_{};
};

// A depth-first walk, which visits every cell.
void carve(Doors& doors, Random& random) {
    std::array<std::array<bool, cells>, cells> visited{};
    for (std::vector<CellAt> trail{CellAt(cells / 2)}; !trail.empty();) {
        const CellAt cell = trail.back();
        visited[cell.x][cell.y] = true;
        CellAt chosen{};
        int choices = 0;
        for (const CellAt side : sides) {
            const CellAt other = cell + side;
            if (is_inside(other) && !visited[other.x][other.y] && random.below(++choices) == 0) chosen = side;
        }
        if (choices == 0) {
            trail.pop_back();
        } else {
            doors.open(cell, chosen);
            trail.push_back(cell + chosen);
        }
    }
}

}  // namespace

Maze make_maze(std::uint64_t seed) {
    Random random(seed);
    Doors doors;
    carve(doors, random);
    std::vector<Vec2> pads;
    for (int index = 0; index < cells * cells; ++index) {
        const CellAt cell(index % cells, index / cells);
        for (const CellAt side : {sides[0], sides[1]}) {
            if (random.chance(loop_chance)) doors.open(cell, side);
        }
        if (cell.x % 4 == 0 && cell.y % 4 == 0) pads.push_back(middle_of(cell));
    }
    doors.open_all(CellAt(cells / 2));

    // Puts one beacon in each fifth of a circle round the middle, at a crossroads.
    std::array<Vec2, beacon_count> beacons{};
    const double turn = random.between(0, full_turn);
    for (int index = 0; index < beacon_count; ++index) {
        const Vec2 way = heading(turn + full_turn * (index + random.between(0, 0.4)) / beacon_count);
        const double out = random.between(3.5, 5.4) / std::max(std::abs(way.x), std::abs(way.y));
        const CellAt cell = CellAt(glm::round(way * out)) + cells / 2;
        doors.open_all(cell);
        beacons[index] = middle_of(cell);
        std::erase(pads, beacons[index]);
    }
    return {Map(glm::ivec2(cells * pitch - 1), doors.walls(), std::move(pads)), beacons};
}

}  // namespace periapsis::wave_defence
