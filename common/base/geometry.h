// Plane geometry. Angles are radians from +x towards +y, and y grows downwards.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <numbers>
#include <optional>

namespace periapsis {

using Vec2 = glm::dvec2;
using glm::distance;
using glm::dot;
using glm::length;

constexpr double pi = std::numbers::pi;
constexpr double full_turn = 2 * pi;

constexpr double radians(double degrees) {
    return degrees * pi / 180;
}

inline Vec2 heading(double angle) {
    return {std::cos(angle), std::sin(angle)};
}

inline double angle_of(Vec2 vector) {
    return std::atan2(vector.y, vector.x);
}

inline Vec2 perpendicular(Vec2 vector) {
    return {-vector.y, vector.x};
}

// Normalises a vector. A zero vector stays zero.
inline Vec2 unit(Vec2 vector) {
    const double size = length(vector);
    return size > 0 ? vector / size : vector;
}

inline Vec2 at_most(Vec2 vector, double limit) {
    const double squared = dot(vector, vector);
    return squared > limit * limit ? vector * (limit / std::sqrt(squared)) : vector;
}

// The shortest signed way from one value to another on a circle of the given size.
inline double wrapped_gap(double from, double to, double period = full_turn) {
    return to - from - period * std::floor((to - from) / period + 0.5);
}

// Quantises an angle. `steps` is the number in a full turn, and must be a power of two.
inline int to_steps(double angle, int steps) {
    return static_cast<int>(std::lrint(angle * (steps / full_turn)) & (steps - 1));
}

inline double from_steps(double count, int steps) {
    return count * (full_turn / steps);
}

inline double turn_towards(double angle, double goal, double max_turn) {
    return wrapped_gap(0, angle + std::clamp(wrapped_gap(angle, goal), -max_turn, max_turn));
}

// How far along `travel`, from 0 to 1, a point at `start` first comes within `radius` of the origin.
inline std::optional<double> first_touch(Vec2 start, Vec2 travel, double radius) {
    const double outside = dot(start, start) - radius * radius;
    if (outside <= 0) return 0.0;
    const double closing = -dot(start, travel);
    const double discriminant = closing * closing - dot(travel, travel) * outside;
    if (closing <= 0 || discriminant < 0) return std::nullopt;
    const double share = outside / (closing + std::sqrt(discriminant));
    return share <= 1 ? std::optional(share) : std::nullopt;
}

}  // namespace periapsis
