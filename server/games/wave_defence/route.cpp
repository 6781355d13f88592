#include "server/games/wave_defence/route.h"

#include <utility>

namespace periapsis::wave_defence {

void Route::advance(const Map& map, Vec2 position, double radius) {
    // More than anything moves between two calls.
    constexpr double reached = 30;
    // Otherwise it would cut across the very ground that a flank goes round.
    constexpr double look_ahead = 240;
    while (next_ + 1 < places_.size()) {
        const double gap = distance(position, next());
        if (gap > reached && (gap > look_ahead || !map.has_way(position, places_[next_ + 1], radius))) return;
        ++next_;
    }
}

double Route::length_from(Vec2 position) const {
    double total = 0;
    for (const Vec2 place : ahead()) total += distance(std::exchange(position, place), place);
    return total;
}

}  // namespace periapsis::wave_defence
