#include "server/games/wave_defence/route.h"

#include <utility>

namespace periapsis::wave_defence {

void Route::advance(const Map& map, Vec2 position, double radius) {
    // More than anything moves between two calls.
    constexpr double reached = 30;
    // Limits shortcuts, which would otherwise cut across the ground that a flank is meant to avoid.
    constexpr double look_ahead = 240;
    while (next_ + 1 < places_.size()) {
        const double gap = distance(position, next());
        if (gap > reached && (gap > look_ahead || !map.has_clear_path(position, places_[next_ + 1], radius)))
            return;
        ++next_;
    }
}

double Route::length_from(Vec2 position) const {
    double total = 0;
    for (const Vec2 place : ahead()) total += distance(std::exchange(position, place), place);
    return total;
}

}  // namespace periapsis::wave_defence
