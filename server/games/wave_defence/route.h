// A path to a goal, and how far along it a body is.
#pragma once

#include <span>

#include "server/games/wave_defence/map.h"

namespace periapsis::wave_defence {

class Route {
public:
    Route() = default;
    // The last place is the goal.
    explicit Route(std::vector<Vec2> places) : places_(std::move(places)) {}

    std::span<const Vec2> ahead() const { return std::span(places_).subspan(next_); }
    bool is_empty() const { return places_.empty(); }
    // These three need a route that is not empty.
    Vec2 goal() const { return places_.back(); }
    Vec2 next() const { return places_[next_]; }
    // Skips the waypoints that the body has reached or can bypass, so that it never stops at one.
    void advance(const Map& map, Vec2 position, double radius);

    double length_from(Vec2 position) const;

    bool operator==(const Route&) const = default;

private:
    std::vector<Vec2> places_;
    std::size_t next_ = 0;
};

}  // namespace periapsis::wave_defence
