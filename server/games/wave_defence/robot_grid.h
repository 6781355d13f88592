// A uniform grid that finds the robots near a position without testing all of them.
#pragma once

#include <utility>
#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

class RobotGrid {
public:
    // Rebuilds the grid. It stays valid until a robot moves, or is added or removed.
    void index(const Run& run) {
        squares_ = glm::ivec2(run.map->size() / square_units) + 1;
        first_.assign(static_cast<std::size_t>(squares_.x) * squares_.y, none);
        next_.resize(run.robots.size());
        large_.clear();
        for (int robot = 0; robot < std::ssize(run.robots); ++robot) {
            if (run.robots[robot].radius > small_radius) {
                large_.push_back(robot);
            } else {
                const glm::ivec2 square = square_at(run.robots[robot].position);
                next_[robot] =
                    std::exchange(first_[square.y * squares_.x + square.x], static_cast<std::int16_t>(robot));
            }
        }
    }

    // Calls visit(index) for every robot that a circle touches, and for some that it does not.
    template <typename Visit>
    void for_each_near(Vec2 centre, double radius, Visit visit) const {
        const glm::ivec2 low = square_at(centre - (radius + small_radius));
        const glm::ivec2 high = square_at(centre + (radius + small_radius));
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                for (int robot = first_[y * squares_.x + x]; robot != none; robot = next_[robot])
                    visit(robot);
            }
        }
        for (const int robot : large_) visit(robot);
    }

private:
    static constexpr double square_units = 64;
    static constexpr double small_radius = 26;
    static constexpr std::int16_t none = -1;

    glm::ivec2 square_at(Vec2 position) const {
        return glm::clamp(glm::ivec2(position / square_units), glm::ivec2(0), squares_ - 1);
    }

    glm::ivec2 squares_{};
    // A linked list of robots for each square: `first_` has the heads, and `next_` the links.
    std::vector<std::int16_t> first_;
    std::vector<std::int16_t> next_;
    std::vector<int> large_;
};

}  // namespace periapsis::wave_defence
