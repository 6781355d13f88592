#include "client/games/black_hole/banners.h"

#include <fmt/format.h>

namespace periapsis::black_hole {
namespace {

constexpr double headline_y = 232;

void draw_hints(const Ui& ui, const SceneState& state) {
    // The hints go below the hole, inside the ring on which the ships start.
    double y = 440;
    for (const SeatRow& seat : state.seats) {
        const auto& controls = state.frame.seat(seat.id).controls;
        if (!controls) continue;
        ui.hints({page_centre.x, y},
                 {{controls->move, "fly"},
                  {controls->first, seat.weapon == Weapon::gun ? "mini-gun" : "pulse"},
                  {controls->second, "bomb"}},
                 palette::side(seat.side));
        y += 42;
    }
}

// Which way a ship's name goes, 1 for down: away from the central text, unless it would hit the wall.
double label_way(Vec2 place) {
    const double outward = place.y > page_centre.y ? 1 : -1;
    return std::abs(place.y - page_centre.y) > 225 ? -outward : outward;
}

void name_ships(const Ui& ui, const SceneState& state) {
    const auto mine =
        std::ranges::count_if(state.seats, [&state](const SeatRow& seat) { return state.is_mine(seat.id); });
    for (const ShipRow& ship : state.ships) {
        const Vec2 place = state.field.transform(position_of(ship));
        const bool is_mine = state.is_mine(ship.seat);
        const Colour colour = state.colour_of(ship.seat);
        if (is_mine)
            ui.canvas().dashed_ring(place, 40 + 3 * std::sin(ui.time_s() * 6), 8, ui.time_s(), 2.5,
                                    solid(palette::white, 0.9));
        ui.text(place + Vec2(0, label_way(place)) * (is_mine ? 60.0 : 44.0),
                is_mine && mine == 1 ? "YOU" : state.frame.seat(ship.seat).name,
                {is_mine ? Font::body : Font::small, is_mine ? palette::white : colour, Align::centre, 200});
    }
}

// Team-mates share a colour, so they need names to tell them apart.
void name_team_mates(const Ui& ui, const SceneState& state) {
    for (const ShipRow& ship : state.ships) {
        ui.text(
            state.field.transform(position_of(ship)) + Vec2(0, 36), state.frame.seat(ship.seat).name,
            {Font::small, state.is_mine(ship.seat) ? palette::white : state.colour_of(ship.seat).faded(0.7),
             Align::centre, 110});
    }
}

std::string round_result(const SceneState& state) {
    const auto winner = std::ranges::find(state.seats, state.arena.winner, &SeatRow::side);
    if (winner == state.seats.end()) return "Mutual K.O.";
    const std::string team = winner->side == 0 ? "Blue team" : "Red team";
    return fmt::format("{} takes the {}", state.arena.teams != 0 ? team : state.frame.seat(winner->id).name,
                       winner->score >= state.field.wins ? "match" : "round");
}

}  // namespace

void Banners::on_event(const SceneState& state, const Event& event) {
    const auto kind = static_cast<EventKind>(event.kind);
    if (kind == EventKind::fight) headline_ = {"FIGHT!", palette::white, 0.7};
    if (kind == EventKind::sudden_death) headline_ = {"SUDDEN DEATH", palette::danger, 1.6};
    if (kind != EventKind::swallowed) return;
    const std::string& name = state.frame.seat(event.subject).name;
    const bool was_pushed = event.cause != nobody && event.cause != event.subject;
    fall_ = {was_pushed ? fmt::format("{} pushed {} in", state.frame.seat(event.cause).name, name)
                        : name + " fell in",
             state.colour_of(was_pushed ? event.cause : event.subject), 2.5};
}

void Banners::draw(const Ui& ui, const SceneState& state) {
    headline_.left_s -= ui.step_s();
    fall_.left_s -= ui.step_s();
    if (state.frame.is_covered) return;
    const ArenaRow& arena = state.arena;
    const auto faded = [](const Fading& fading) {
        return fading.colour.faded(std::min(1.0, fading.left_s * 3));
    };
    if (arena.teams != 0 && arena.stage == Stage::play) name_team_mates(ui, state);
    if (fall_.left_s > 0) ui.banner({page_centre.x, 622}, fall_.words, Font::body, faded(fall_));

    if (arena.stage == Stage::countdown) {
        ui.text({page_centre.x, headline_y - 64},
                fmt::format("Round {} · first to {}", arena.round, state.field.wins),
                {.colour = palette::quiet, .align = Align::centre});
        ui.banner({page_centre.x, headline_y}, std::to_string(arena.seconds_left), Font::huge,
                  palette::white);
        if (!state.frame.is_replay) draw_hints(ui, state);
        name_ships(ui, state);
    } else if (arena.stage != Stage::play) {
        ui.banner({page_centre.x, headline_y}, round_result(state), Font::heading,
                  arena.winner == nobody ? palette::text : palette::side(arena.winner));
    } else if (arena.sudden_death == SuddenDeath::warning) {
        ui.banner({page_centre.x, 110}, fmt::format("SUDDEN DEATH IN {}", arena.seconds_left), Font::heading,
                  palette::danger.faded(0.7 + 0.3 * std::sin(ui.time_s() * 10)));
    } else if (headline_.left_s > 0) {
        ui.banner({page_centre.x, headline_y}, headline_.words, Font::huge, faded(headline_));
        const bool only_bots = std::ranges::none_of(
            state.seats, [&state](const SeatRow& seat) { return seat.bot == 0 && state.is_alive(seat.id); });
        if (arena.sudden_death == SuddenDeath::active && only_bots)
            ui.banner({page_centre.x, 150}, "Only bots are left", Font::body, faded(headline_));
    }
}

}  // namespace periapsis::black_hole
