// The black-hole arena, as the client offers and draws it.
#include <deque>
#include <map>

#include "client/audio/director.h"
#include "client/games/black_hole/banners.h"
#include "client/games/black_hole/world.h"
#include "client/games/catalog.h"
#include "client/gfx/art.h"

namespace periapsis::black_hole {
namespace {

constexpr double trail_ticks = 26;

void play_event(Effects& effects, const SceneState& state, const Event& event) {
    const Vec2 place = position_of(event);
    const Colour colour = state.colour_of(event.subject);
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::fight: return effects.flash(palette::white.faded(0.1));
        case EventKind::pulse:
            effects.wave(place, state.field.pulse_radius, 0.55, colour);
            effects.burst(place, 22, 520, colour);
            return effects.shake(3);
        case EventKind::shot: return effects.burst(place, 2, 110, colour);
        case EventKind::bomb_dropped: return effects.wave(place, 40, 0.35, colour);
        case EventKind::blast:
            effects.wave(place, state.field.bomb_blast_radius, 0.45, palette::ember);
            effects.burst(place, 80, 620, palette::ember);
            effects.flash(palette::ember.faded(0.1));
            return effects.shake(9);
        case EventKind::bump:
            effects.burst(place, 10, 320, colour);
            effects.burst(place, 10, 320, state.colour_of(event.cause));
            return effects.shake(3);
        case EventKind::bounce: return effects.burst(place, 7, 200, colour);
        case EventKind::bullet_hit: return effects.burst(place, 7, 260, state.colour_of(event.cause));
        case EventKind::meteor_hit: return effects.burst(place, 22, 280, palette::ember);
        case EventKind::swallowed:
            effects.wave({}, state.hole_radius + 260, 0.9, colour);
            effects.burst(place, 130, 760, colour);
            effects.flash(colour.faded(0.2));
            return effects.shake(12);
        case EventKind::vanished: return effects.burst(place, 40, 160, colour);
        case EventKind::sudden_death: effects.flash(palette::danger.faded(0.22)); return effects.shake(7);
        default: return;
    }
}

class ArenaScene final : public Scene {
public:
    explicit ArenaScene(const SharedDials& dials) : field_(dials) {}

    void draw(const Ui& ui, const SceneFrame& frame) override {
        const SceneState state(field_, frame);
        for (const Event& event : frame.picture.events) {
            play_event(effects_, state, event);
            banners_.on_event(state, event);
        }
        const double capture = state.hole_radius + field_.capture_gap;
        effects_.advance(ui.step_s(), [capture](Vec2 place) {
            return -unit(place) *
                   std::min(3000.0, 900 * capture * capture / std::max(1.0, dot(place, place)));
        });
        extend_trails(state);

        Canvas& canvas = ui.canvas();
        canvas.set_transform({field_.transform.origin + effects_.shake_offset(), field_.transform.scale},
                             field_.box);
        draw_floor(canvas, state, effects_);
        draw_trails(canvas, state);
        effects_.draw(canvas);
        draw_hole(canvas, state, ui.time_s());
        draw_hazards(canvas, state, ui.time_s());
        draw_ships(canvas, state, ui.time_s());
        canvas.set_transform();
        if (effects_.flash_colour().alpha > 0.005) canvas.fill(field_.box, light(effects_.flash_colour()));
        draw_border(ui, state);
        banners_.draw(ui, state);
    }

    void control(const Ui& ui, const SceneFrame& frame, SceneOutput& output) override {
        Scene::control(ui, frame, output);
        const SceneState state(field_, frame);
        if (frame.is_covered || state.arena.stage != Stage::play) return;
        Canvas& canvas = ui.canvas();
        canvas.set_transform({field_.transform.origin + effects_.shake_offset(), field_.transform.scale},
                             field_.box);
        for (const ShipRow& ship : state.ships) {
            const auto player = std::ranges::find(frame.my_seats, ship.seat) - frame.my_seats.begin();
            if (player == std::ssize(frame.my_seats)) continue;
            const Input& input = output.inputs[player];
            const Colour colour = state.colour_of(ship.seat);
            if (input.move != Vec2(0))
                draw_flame(canvas, position_of(ship), angle_of(input.move), field_.ship_radius, colour,
                           ui.time_s());
            if (input.pressed == 0) continue;
            effects_.wave(position_of(ship), 2.5 * field_.ship_radius, 0.12, colour);
            ui.sound().click();
        }
        canvas.set_transform();
    }

private:
    struct Mark {
        Vec2 place;
        double tick = 0;
    };

    // Trails are timed in ticks, so they look the same at any frame rate, and freeze in a pause.
    void extend_trails(const SceneState& state) {
        const double tick = state.frame.picture.tick;
        std::erase_if(trails_, [&state](const auto& trail) {
            return std::ranges::count(state.ships, trail.first, &ShipRow::id) == 0;
        });
        for (const ShipRow& ship : state.ships) {
            std::deque<Mark>& trail = trails_[ship.id];
            if (!trail.empty() && tick - trail.back().tick < 0.9) continue;
            trail.push_back({position_of(ship), tick});
            while (tick - trail.front().tick > trail_ticks) trail.pop_front();
            if (ship.thrusting == 0) continue;
            const Vec2 back = -heading(to_angle(ship.facing) + effects_.random().between(-0.3, 0.3));
            effects_.spark(position_of(ship) + back * field_.ship_radius, back * 170.0, 0.35,
                           mix(state.colour_of(ship.seat), palette::ember, 0.5));
        }
    }

    void draw_trails(Canvas& canvas, const SceneState& state) {
        for (const ShipRow& ship : state.ships) {
            const std::deque<Mark>& trail = trails_[ship.id];
            for (std::size_t i = 1; i < trail.size(); ++i) {
                const double youth = 1 - (state.frame.picture.tick - trail[i].tick) / trail_ticks;
                canvas.haze(std::array{trail[i - 1].place, trail[i].place}, 3 + 11 * youth,
                            light(state.colour_of(ship.seat), 0.5 * youth));
            }
        }
    }

    Field field_;
    Effects effects_;
    Banners banners_;
    std::map<Cell, std::deque<Mark>> trails_;
};

}  // namespace

ClientGame client_game() {
    return {
        .id = game_id,
        .title = "Black-hole arena",
        .motto = "Push them in. Stay out yourself.",
        .summary =
            "The last ship flying takes the round. Inside the dashed red ring, gravity beats your engine. "
            "Pulse, mini-gun and bomb all draw on the ring of charge round your ship.",
        .score_heading = "Rounds",
        .has_margins = true,
        .lessons = lessons(),
        .hints =
            [](const Keys& keys, int player, int players) {
                const ControlNames names = keys.names_for(player, players);
                return Hints{{names.move, "fly"}, {names.first, "fire"}, {names.second, "bomb"}};
            },

        .draw_token = [](Canvas& canvas, Vec2 centre, int side,
                         Colour colour) { draw_dart(canvas, centre, -pi / 2, 16, colour, side); },
        .make_scene = [](const SharedDials& dials) -> std::unique_ptr<Scene> {
            return std::make_unique<ArenaScene>(dials);
        }};
}

}  // namespace periapsis::black_hole
