#include "client/games/black_hole/banners.h"

#include <fmt/format.h>

namespace periapsis::black_hole {
namespace {

constexpr double shout_y = 232;

void draw_hints(const Ui& ui, const Sight& sight) {
    // Clear of the hole, and inside the ring on which the ships start.
    double y = 440;
    for (const SeatRow& seat : sight.seats) {
        const auto& controls = sight.frame.seat(seat.id).controls;
        if (!controls) continue;
        ui.hints({page_centre.x, y},
                 {{controls->move, "fly"},
                  {controls->first, seat.weapon == Weapon::gun ? "mini-gun" : "pulse"},
                  {controls->second, "bomb"}},
                 palette::side(seat.side));
        y += 42;
    }
}

// Away from the words in the middle, unless the wall is in the way.
double label_way(Vec2 place) {
    const double outward = place.y > page_centre.y ? 1 : -1;
    return std::abs(place.y - page_centre.y) > 225 ? -outward : outward;
}

void name_ships(const Ui& ui, const Sight& sight) {
    const auto mine =
        std::ranges::count_if(sight.seats, [&sight](const SeatRow& seat) { return sight.is_mine(seat.id); });
    for (const ShipRow& ship : sight.ships) {
        const Vec2 place = sight.field.lens(position_of(ship));
        const bool is_mine = sight.is_mine(ship.seat);
        const Colour colour = sight.colour_of(ship.seat);
        if (is_mine)
            ui.canvas().dashed_ring(place, 40 + 3 * std::sin(ui.time_s() * 6), 8, ui.time_s(), 2.5,
                                    solid(palette::white, 0.9));
        ui.text(place + Vec2(0, label_way(place)) * (is_mine ? 60.0 : 44.0),
                is_mine && mine == 1 ? "YOU" : sight.frame.seat(ship.seat).name,
                {is_mine ? Font::body : Font::small, is_mine ? palette::white : colour, Align::centre, 200});
    }
}

// They share a colour.
void name_team_mates(const Ui& ui, const Sight& sight) {
    for (const ShipRow& ship : sight.ships) {
        ui.text(
            sight.field.lens(position_of(ship)) + Vec2(0, 36), sight.frame.seat(ship.seat).name,
            {Font::small, sight.is_mine(ship.seat) ? palette::white : sight.colour_of(ship.seat).faded(0.7),
             Align::centre, 110});
    }
}

std::string round_result(const Sight& sight) {
    const auto winner = std::ranges::find(sight.seats, sight.arena.winner, &SeatRow::side);
    if (winner == sight.seats.end()) return "Mutual K.O.";
    const std::string team = winner->side == 0 ? "Blue team" : "Red team";
    return fmt::format("{} takes the {}", sight.arena.teams != 0 ? team : sight.frame.seat(winner->id).name,
                       winner->score >= sight.field.wins ? "match" : "round");
}

}  // namespace

void Banners::on_event(const Sight& sight, const Event& event) {
    const auto kind = static_cast<EventKind>(event.kind);
    if (kind == EventKind::fight) shout_ = {"FIGHT!", palette::white, 0.7};
    if (kind == EventKind::sudden_death) shout_ = {"SUDDEN DEATH", palette::danger, 1.6};
    if (kind != EventKind::swallowed) return;
    const std::string& name = sight.frame.seat(event.subject).name;
    const bool was_pushed = event.cause != nobody && event.cause != event.subject;
    fall_ = {was_pushed ? fmt::format("{} pushed {} in", sight.frame.seat(event.cause).name, name)
                        : name + " fell in",
             sight.colour_of(was_pushed ? event.cause : event.subject), 2.5};
}

void Banners::draw(const Ui& ui, const Sight& sight) {
    shout_.left_s -= ui.step_s();
    fall_.left_s -= ui.step_s();
    if (sight.frame.is_covered) return;
    const ArenaRow& arena = sight.arena;
    const auto faded = [](const Fading& fading) {
        return fading.colour.faded(std::min(1.0, fading.left_s * 3));
    };
    if (arena.teams != 0 && arena.stage == Stage::play) name_team_mates(ui, sight);
    if (fall_.left_s > 0) ui.banner({page_centre.x, 622}, fall_.words, Font::body, faded(fall_));

    if (arena.stage == Stage::countdown) {
        ui.text({page_centre.x, shout_y - 64},
                fmt::format("Round {} · first to {}", arena.round, sight.field.wins),
                {.colour = palette::quiet, .align = Align::centre});
        ui.banner({page_centre.x, shout_y}, std::to_string(arena.seconds_left), Font::huge, palette::white);
        if (!sight.frame.is_replay) draw_hints(ui, sight);
        name_ships(ui, sight);
    } else if (arena.stage != Stage::play) {
        ui.banner({page_centre.x, shout_y}, round_result(sight), Font::heading,
                  arena.winner == nobody ? palette::text : palette::side(arena.winner));
    } else if (arena.sudden_death == SuddenDeath::warning) {
        ui.banner({page_centre.x, 110}, fmt::format("SUDDEN DEATH IN {}", arena.seconds_left), Font::heading,
                  palette::danger.faded(0.7 + 0.3 * std::sin(ui.time_s() * 10)));
    } else if (shout_.left_s > 0) {
        ui.banner({page_centre.x, shout_y}, shout_.words, Font::huge, faded(shout_));
        const bool only_bots = std::ranges::none_of(
            sight.seats, [&sight](const SeatRow& seat) { return seat.bot == 0 && sight.is_alive(seat.id); });
        if (arena.sudden_death == SuddenDeath::active && only_bots)
            ui.banner({page_centre.x, 150}, "Only bots are left", Font::body, faded(shout_));
    }
}

}  // namespace periapsis::black_hole
