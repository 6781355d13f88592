// The balls as a picture shows them, and a drop among them. The swarm shares this, so it needs no window.
#pragma once

#include "client/net/playback.h"
#include "common/base/input.h"
#include "common/games/near_miss.h"

namespace periapsis::near_miss {

struct Board {
    explicit Board(const Picture& picture)
        : radius(std::clamp(dial_value(picture.match->dials, "radius"), 1.0, 100.0)),
          round(picture.view.only<RoundRow>()),
          balls(picture.view.rows<BallRow>()),
          moment(moment_at(round, picture.tick)) {
        for (const BallRow& ball : balls)
            courses.emplace_back(ball, dial_value(picture.match->dials, "speed"));
    }

    // Rounds the drop as it will be sent, so that the client and the server agree on whether it is legal.
    BallRow ball_at(Vec2 spot, double angle) const {
        const glm::ivec2 cells = wrapped(spot) * cells_per_px;
        return {.x = cells.x,
                .y = cells.y,
                .heading = to_steps(angle, heading_steps),
                .since = static_cast<Cell>(static_cast<Moment>(moment))};
    }
    bool is_legal(const BallRow& ball) const {
        return is_clear(courses, Vec2(ball.x, ball.y) / cells_per_px, ball.since, radius);
    }
    static Command drop(const BallRow& ball) {
        return {drop_command, {ball.x, ball.y, ball.heading, ball.since}};
    }

    double radius;
    RoundRow round;
    std::vector<BallRow> balls;
    std::vector<Course> courses;
    double moment;
};

}  // namespace periapsis::near_miss
