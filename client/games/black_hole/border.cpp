// The frame round the field. Each side has an edge, in its colour and pattern, with its names and its score.
#include "client/games/black_hole/world.h"

namespace periapsis::black_hole {
namespace {

constexpr double thickness = 12;
constexpr int edge_count = 4;

struct Edge {
    Vec2 middle;
    Vec2 outward;
    double length = 0;

    // `along` is measured from one end, and `out` from the field.
    Vec2 at(double along, double out) const {
        return middle + perpendicular(outward) * (along - length / 2) + outward * out;
    }
};

// Left, right, top and bottom, so that two teams face each other.
Edge edge_of(const Box& field, int side) {
    constexpr std::array<Vec2, edge_count> outwards{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    const Vec2 outward = outwards.at(side);
    return {field.centre() + outward * Vec2(field.width, field.height) / 2.0, outward,
            side < 2 ? field.height : field.width};
}

void draw_pattern(Canvas& canvas, const Edge& edge, int side, Paint paint) {
    constexpr double middle = thickness / 2;
    const int count = static_cast<int>(edge.length / 16);
    for (int i = 0; i < count; ++i) {
        const double at = (i + 0.5) * edge.length / count;
        switch (side) {
            case 0: canvas.line(edge.at(at - 4, 2), edge.at(at + 4, thickness - 2), 3, paint); break;
            case 1: canvas.disc(edge.at(at, middle), 2.6, paint); break;
            case 2:
                canvas.stroke(std::array{edge.at(at - 8, 3), edge.at(at, thickness - 3), edge.at(at + 8, 3)},
                              2, paint);
                break;
            default: canvas.line(edge.at(at - 5, middle), edge.at(at + 5, middle), 4, paint);
        }
    }
}

void draw_edge(Canvas& canvas, const Edge& edge, int side, Colour colour, bool is_taken, double time_s) {
    const std::array band{edge.at(0, 0), edge.at(edge.length, 0), edge.at(edge.length + thickness, thickness),
                          edge.at(-thickness, thickness)};
    canvas.fill(band, solid(mix(palette::space, colour, 0.22 * colour.alpha)));
    if (is_taken) {
        // The edge's glow ripples slowly, and fades towards the corners.
        constexpr int pieces = 40;
        const auto bleed = [&](double at) {
            return std::sqrt(std::max(0.0, std::sin(pi * at / edge.length))) *
                   (20 + 8 * std::sin(at * 0.021 + time_s * 1.1 + side) +
                    6 * std::sin(at * 0.047 - time_s * 1.7));
        };
        for (int piece = 0; piece < pieces; ++piece) {
            const double from = edge.length * piece / pieces;
            const double to = edge.length * (piece + 1) / pieces;
            canvas.shade(edge.at(from, 0), edge.at(to, 0), light(colour, 0.3), edge.at(from, -bleed(from)),
                         edge.at(to, -bleed(to)), light(colour, 0));
            canvas.shade(edge.at(from, thickness), edge.at(to, thickness), light(colour, 0.2),
                         edge.at(from, thickness + bleed(from) / 2), edge.at(to, thickness + bleed(to) / 2),
                         light(colour, 0));
        }
        draw_pattern(canvas, edge, side, solid(colour, 0.85));
    }
    canvas.line(band[0], band[1], 1.6, solid(mix(colour, palette::white.faded(colour.alpha), 0.25)));
}

void draw_score(Canvas& canvas, Vec2 centre, int score, int wins, Colour colour) {
    const double pitch = std::min(24.0, 130.0 / wins);
    for (int win = 0; win < wins; ++win) {
        const Vec2 place = centre + Vec2((win - (wins - 1) / 2.0) * pitch, 0);
        canvas.ring(place, pitch * 0.31, 1.6, solid(colour, win < score ? 1 : 0.55));
        if (win >= score) continue;
        canvas.glow(place, pitch * 0.9, light(colour, 0.6));
        canvas.disc(place, pitch * 0.31, solid(colour));
    }
}

std::string note_for(const SceneState& state, const SeatRow& seat) {
    const SeatLabel& label = state.frame.seat(seat.id);
    if (label.is_away) return "reconnecting";
    if (label.is_person && seat.bot != 0) return "next round";
    if (label.controls) return state.frame.my_seats.size() > 1 ? label.controls->move : "you";
    return label.is_person ? "" : "bot";
}

void label_side(const Ui& ui, const SceneState& state, const Edge& edge, const std::vector<SeatRow>& seats,
                Colour colour) {
    const auto name_colour = [&](const SeatRow& seat) {
        return colour.faded(state.is_alive(seat.id) ? 1 : 0.5);
    };
    const int score = seats.front().score;
    if (edge.outward.x == 0) {
        const Vec2 centre = edge.middle + edge.outward * (thickness + 23);
        const SeatRow& seat = seats.front();
        const double width = ui.text(centre - Vec2(16, 0), state.frame.seat(seat.id).name,
                                     {Font::body, name_colour(seat), Align::right, 300});
        ui.text(centre - Vec2(width + 28, -1), note_for(state, seat),
                {Font::small, palette::quiet, Align::right});
        return draw_score(ui.canvas(), centre + Vec2(std::min(12.0 * state.field.wins, 65.0), 0), score,
                          state.field.wins, colour);
    }

    Vec2 place = edge.middle + edge.outward * (thickness + 78) -
                 Vec2(0, 26.0 * static_cast<double>(seats.size()) + 24);
    ui.text(place, std::to_string(score), {Font::heading, colour, Align::centre});
    draw_score(ui.canvas(), place + Vec2(0, 34), score, state.field.wins, colour);
    place.y += 72;
    for (const SeatRow& seat : seats) {
        ui.text(place, state.frame.seat(seat.id).name, {Font::body, name_colour(seat), Align::centre, 142});
        ui.text(place + Vec2(0, 21), note_for(state, seat), {Font::small, palette::quiet, Align::centre});
        place.y += 52;
    }
}

}  // namespace

void draw_border(const Ui& ui, const SceneState& state) {
    for (int side = 0; side < edge_count; ++side) {
        std::vector<SeatRow> seats = state.seats;
        std::erase_if(seats, [side](const SeatRow& seat) { return seat.side != side; });
        const bool is_alive =
            std::ranges::any_of(seats, [&state](const SeatRow& seat) { return state.is_alive(seat.id); });
        const Edge edge = edge_of(state.field.box, side);
        const Colour colour = seats.empty() ? palette::edge : palette::side(side).faded(is_alive ? 1 : 0.3);
        draw_edge(ui.canvas(), edge, side, colour, !seats.empty(), ui.time_s());
        if (!seats.empty()) label_side(ui, state, edge, seats, palette::side(side));
    }
}

}  // namespace periapsis::black_hole
