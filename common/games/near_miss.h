// What the client and server share of near-miss: its command, view and events, and a ball's position over
// time.
#pragma once

#include <boost/describe/class.hpp>
#include <string_view>

#include "common/base/geometry.h"
#include "common/view/view.h"

namespace periapsis::near_miss {

constexpr std::string_view game_id = "near-miss";
constexpr int seat_count = 6;
constexpr Cell nobody = -1;

// A torus: what leaves by one edge comes back in at the other.
constexpr Vec2 field_size{960, 540};

inline Vec2 wrapped(Vec2 position) {
    return position - field_size * glm::floor(position / field_size);
}

// The shortest vector between two positions on the torus.
inline Vec2 gap_between(Vec2 from, Vec2 to) {
    return {wrapped_gap(from.x, to.x, field_size.x), wrapped_gap(from.y, to.y, field_size.y)};
}

// The field has its own clock, which stands still while the field is frozen.
using Moment = std::int64_t;
constexpr Moment moments_per_tick = 16;
constexpr double moments_per_s = moments_per_tick * ticks_per_second;
constexpr double cells_per_px = 16;
constexpr Cell heading_steps = 65536;
constexpr Cell preview_steps = 4096;

// Its arguments are x and y in cells, the heading in steps, and the moment that the player was seeing.
constexpr std::uint32_t drop_command = 1;
// Held while a player's aim has a direction as well as a place.
constexpr std::uint32_t line_button = 1;

enum class Stage : Cell { aiming, window, contact, filled, over };

enum class EventKind : Cell {
    dropped,  // by subject
    contact,  // subject is the seat that is out
    filled,
};

// A ball is sent once: where and when it was dropped, and its heading. The id counts the drops, from 0.
struct BallRow {
    static constexpr std::size_t table = 2;
    static constexpr int row_limit = 64;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell since = 0;
    Cell seat = 0;

    bool operator==(const BallRow&) const = default;
};
BOOST_DESCRIBE_STRUCT(BallRow, (), (x, y, heading, since, seat))

struct RoundRow {
    static constexpr std::size_t table = 0;
    Cell id = 0;
    // The time left in the turn; 0 for no limit.
    Cell seconds_left = 0;
    Stage stage = Stage::aiming;
    Cell turn = 0;
    // The clock showed `moment` at the tick `at_tick`, and has run since then if `runs`.
    Cell moment = 0;
    Cell at_tick = 0;
    Cell runs = 0;
    Cell is_live = 0;
    // The balls that touched, or `nobody`. The later one's owner is out.
    Cell earlier = 0;
    Cell later = 0;
};
BOOST_DESCRIBE_STRUCT(RoundRow, (),
                      (seconds_left, stage, turn, moment, at_tick, runs, is_live, earlier, later))

// The current player's aim, in whole pixels. The table has one row while they aim.
struct AimRow {
    static constexpr std::size_t table = 1;
    Cell id = 0;
    Cell x = 0;
    Cell y = 0;
    Cell heading = 0;
    Cell has_line = 0;
    static constexpr Blend<AimRow> blends[]{{&AimRow::heading, preview_steps}};
};
BOOST_DESCRIBE_STRUCT(AimRow, (), (x, y, heading, has_line))

// The id is the seat. Only those that take turns have a row.
struct SeatRow {
    static constexpr std::size_t table = 3;
    static constexpr int row_limit = seat_count;
    Cell id = 0;
    Cell bot = 0;
};
BOOST_DESCRIBE_STRUCT(SeatRow, (), (bot))

// A ball in straight flight, in pixels and moments.
struct Course {
    Course(const BallRow& ball, double speed)
        : origin(Vec2(ball.x, ball.y) / cells_per_px),
          velocity(heading(from_steps(ball.heading, heading_steps)) * (speed / moments_per_s)),
          since(ball.since) {}

    Vec2 at(double moment) const { return wrapped(origin + velocity * (moment - since)); }
    bool operator==(const Course&) const = default;

    Vec2 origin;
    Vec2 velocity;
    double since;
};

// Whether a ball that is dropped here touches none of the others.
inline bool is_clear(std::span<const Course> others, Vec2 spot, double moment, double radius) {
    return std::ranges::none_of(others, [&](const Course& other) {
        return length(gap_between(spot, other.at(moment))) <= 2 * radius;
    });
}

inline double moment_at(const RoundRow& round, double tick) {
    return round.moment + (round.runs != 0 ? (tick - round.at_tick) * moments_per_tick : 0);
}

const Schema& schema();

}  // namespace periapsis::near_miss
