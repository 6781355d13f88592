#include "client/games/near_miss/field.h"

namespace periapsis::near_miss {
namespace {

// A line on a torus has no end, so enough of it is drawn to cross the field both ways.
constexpr double ball_line_px = 1200;
constexpr double preview_px = 3000;

// Calls `draw` for each wrapped copy of `place` near the field: one, two at an edge, or four in a corner.
template <typename Draw>
void each_image(Vec2 place, double reach, Draw draw) {
    for (const double across : {-1, 0, 1}) {
        for (const double down : {-1, 0, 1}) {
            const Vec2 image = place + Vec2(across, down) * field_size;
            if (distance(image, glm::clamp(image, Vec2(0), field_size)) < reach) draw(image);
        }
    }
}

void draw_wrapped_line(Canvas& canvas, Vec2 start, Vec2 way, double line_px, double width, Paint paint) {
    // The line is wrapped by its midpoint, and the canvas's clip cuts off what lies outside the field.
    each_image(wrapped(start + way * (line_px / 2)), line_px / 2 + width, [&](Vec2 middle) {
        canvas.line(middle - way * (line_px / 2), middle + way * (line_px / 2), width, paint);
    });
}

void draw_dashes(Canvas& canvas, Vec2 from, Vec2 to, double shift, Paint paint) {
    constexpr double period = 22;
    const Vec2 way = unit(to - from);
    const double span = distance(from, to);
    for (int dash = -1; dash * period < span; ++dash) {
        const double start = (dash + shift) * period;
        canvas.line(from + way * std::clamp(start, 0.0, span), from + way * std::clamp(start + 12, 0.0, span),
                    2, paint);
    }
}

}  // namespace

void draw_ball(Canvas& canvas, Vec2 centre, double radius, int seat, Colour colour) {
    const Paint ink = solid(mix(colour, palette::white.faded(colour.alpha), 0.35));
    canvas.band(centre, radius, light(colour, 0.3), radius * 2, light(colour, 0));
    canvas.band(centre, 0, solid(palette::space), radius, solid(palette::space));
    canvas.ring(centre, radius - 0.5, 1, solid(colour, 0.75));
    const auto polygon = [&](int corners, double turn, double outer, double inner) {
        std::vector<Vec2> outline{centre};
        for (int corner = 0; corner <= corners; ++corner) {
            outline.push_back(centre + heading(turn + full_turn * corner / corners) * radius *
                                           (corner % 2 == 0 || corner == corners ? outer : inner));
        }
        canvas.fill(outline, ink);
        canvas.stroke(std::span(outline).subspan(1, corners), 0.8, ink, true);
    };
    switch (static_cast<unsigned>(seat) % seat_count) {
        case 0: return canvas.disc(centre, radius * 0.9, ink);
        case 1: return canvas.ring(centre, radius * 0.76, radius * 0.42, ink);
        case 2: return polygon(3, -pi / 2, 0.9, 0.9);
        case 3: return polygon(4, pi / 4, 0.76, 0.76);
        case 4:
            for (const Vec2 arm : {Vec2(0.6, 0.6), Vec2(0.6, -0.6)})
                canvas.line(centre - arm * radius, centre + arm * radius, radius * 0.3, ink);
            return;
        default: return polygon(10, -pi / 2, 0.95, 0.36);
    }
}

void draw_edges(Canvas& canvas, bool is_frozen, double time_s) {
    const Box& box = field_box;
    canvas.fill(box, solid(is_frozen ? rgb(0x0A1626) : rgb(0x080B1E), 0.94));
    for (int column = 1; column < 16; ++column) {
        for (int row = 1; row < 9; ++row)
            canvas.fill(box_around(field_transform(Vec2(column, row) * 60.0), {2, 2}),
                        light(rgb(0x3450D0), 0.5));
    }
    const double shift = is_frozen ? 0 : std::fmod(time_s * 0.5, 1.0);
    const Paint paint = light(is_frozen ? rgb(0xBFE8FF) : rgb(0x5A78FF), 0.8);
    for (const double far : {0, 1}) {
        draw_dashes(canvas, {box.x, box.y + far * box.height}, {box.x + box.width, box.y + far * box.height},
                    shift, paint);
        draw_dashes(canvas, {box.x + far * box.width, box.y}, {box.x + far * box.width, box.y + box.height},
                    shift, paint);
    }
}

void draw_balls(Canvas& canvas, const Board& board, double window_s, double time_s) {
    const RoundRow& round = board.round;
    for (std::size_t index = 0; index < board.balls.size(); ++index) {
        const BallRow& ball = board.balls[index];
        const Course& course = board.courses[index];
        const bool has_touched = ball.id == round.earlier || ball.id == round.later;
        const Colour colour = palette::side(ball.seat).faded(round.later != nobody && !has_touched ? 0.3 : 1);
        const double age_s = (board.moment - course.since) / moments_per_s;
        const Vec2 way = unit(course.velocity);
        const Vec2 side = perpendicular(way) * board.radius * 0.7;
        const double tail = std::clamp(age_s * 170, 0.0, 4.5 * board.radius);
        each_image(course.at(board.moment), 5 * board.radius, [&](Vec2 place) {
            canvas.shade(place - side, place + side, light(colour, 0.4), place - way * tail,
                         place - way * tail, light(colour, 0));
            draw_ball(canvas, place, board.radius, ball.seat, colour);
            if (round.stage == Stage::window && index + 1 == board.balls.size()) {
                canvas.arc(place, board.radius + 7, -pi / 2,
                           full_turn * std::clamp(1 - age_s / window_s, 0.0, 1.0), 2, light(colour, 0.9));
            }
        });
        if (ball.id != round.later) continue;
        const double radius = 4.4 * board.radius + 2 * std::sin(time_s * 6);
        each_image(course.at(board.moment), radius + 2, [&](Vec2 place) {
            canvas.dashed_ring(place, radius, 12, time_s, 2.5, solid(palette::danger));
        });
    }
}

void draw_preview(Canvas& canvas, const Board& board, const Preview& preview) {
    constexpr double piece_px = 240;
    for (std::size_t index = 0; index < board.balls.size(); ++index) {
        const Vec2 way = unit(board.courses[index].velocity);
        const Vec2 place = board.courses[index].at(board.moment);
        for (int piece = 0; piece * piece_px < 1.6 * ball_line_px; ++piece) {
            draw_wrapped_line(canvas, place + way * (piece * piece_px - 0.6 * ball_line_px), way, piece_px, 1,
                              light(palette::side(board.balls[index].seat), 0.24));
        }
    }
    const Colour colour = preview.is_legal ? palette::white : palette::danger;
    if (preview.angle) {
        constexpr double period = 18;
        const Vec2 way = heading(*preview.angle);
        for (int dash = 1; dash * period < preview_px; ++dash) {
            draw_wrapped_line(
                canvas, preview.spot + way * (dash * period), way, 10, 2,
                light(mix(palette::side(preview.seat), colour, 0.5), 0.9 - 0.6 * dash * period / preview_px));
        }
    }
    each_image(preview.spot, 3 * board.radius, [&](Vec2 place) {
        draw_ball(canvas, place, board.radius, preview.seat, palette::side(preview.seat).faded(0.6));
        canvas.ring(place, board.radius * 1.7, 2.5, solid(colour));
        // Red is also a player's colour, so a taken spot is struck through as well.
        if (!preview.is_legal)
            canvas.line(place - board.radius * 1.2, place + board.radius * 1.2, 3, solid(colour));
    });
}

}  // namespace periapsis::near_miss
