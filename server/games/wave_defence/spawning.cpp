#include "server/games/wave_defence/spawning.h"

#include "server/games/wave_defence/robots.h"

namespace periapsis::wave_defence {
namespace {

constexpr std::array pad_kinds{RobotKind::chaser, RobotKind::shooter, RobotKind::splitter,
                               RobotKind::dasher, RobotKind::tank,    RobotKind::stomper};

// A random idle pad with no drone near it, or null.
Pad* choose_pad(Run& run) {
    Pad* chosen = nullptr;
    int candidates = 0;
    for (std::size_t index = 0; index < run.pads.size(); ++index) {
        const Vec2 place = run.map->pads()[index];
        const int seat = nearest_drone(run, place);
        const bool is_watched =
            seat != nobody && distance(run.seats[seat].drone.position, place) < run.dials->pad_clearance;
        if (!run.pads[index].coming && !is_watched && run.random.below(++candidates) == 0)
            chosen = &run.pads[index];
    }
    return chosen;
}

bool send(Run& run, RobotKind kind) {
    Pad* pad = can_add_robot(run, kind) ? choose_pad(run) : nullptr;
    if (pad != nullptr) *pad = {kind, after(run, run.dials->pad_s)};
    return pad != nullptr;
}

}  // namespace

RobotKind draw_kind(Run& run) {
    RobotKind chosen = RobotKind::chaser;
    double total = 0;
    int newcomers = 0;
    for (const RobotKind kind : pad_kinds) {
        const RobotDials& stats = run.dials->robot(kind);
        if (stats.weight == 0 || (kind == RobotKind::stomper && run.ai_mode == AiMode::classic)) continue;
        // A maze has every kind from the start.
        if (run.mode == Mode::waves) {
            if (run.wave < stats.from_wave) continue;
            // A new kind spawns first in the wave that introduces it, so that players meet it alone.
            if (run.wave == stats.from_wave && run.sent == newcomers++) return kind;
        }
        total += stats.weight;
        if (run.random.chance(stats.weight / total)) chosen = kind;
    }
    return chosen;
}

int scaled_for_team(const Run& run, double robots) {
    const auto drones = std::ranges::count_if(run.seats, [](const Seat& seat) { return seat.record.in_run; });
    return static_cast<int>(robots * (1 + run.dials->company_share * static_cast<double>(drones - 1)));
}

void plan_wave(Run& run) {
    if (run.mode != Mode::waves) return;
    const Dials& dials = *run.dials;
    run.wave_size = scaled_for_team(run, dials.wave_robots + dials.robots_per_wave * run.wave);
    run.sent = 0;
    run.spawn_credit = 1;
    run.sentinel_is_due = run.wave % static_cast<int>(dials.sentinel_every) == 0;
}

void run_pads(Run& run) {
    for (std::size_t index = 0; index < run.pads.size(); ++index) {
        Pad& pad = run.pads[index];
        if (!pad.coming || run.tick < pad.opens_at) continue;
        add_robot(run, *pad.coming, run.map->pads()[index]);
        pad = {};
    }
    if (run.sentinel_is_due) run.sentinel_is_due = !send(run, RobotKind::sentinel);

    const double per_s = std::max(1 / run.dials->spawn_gap_s, run.wave_size / run.dials->spawn_spell_s);
    run.spawn_credit = std::min(run.spawn_credit + per_s * tick_s, 2.0);
    if (run.sent == run.wave_size || run.spawn_credit < 1 || !send(run, draw_kind(run))) return;
    --run.spawn_credit;
    ++run.sent;
}

int robots_left(const Run& run) {
    const auto at_pads =
        std::ranges::count_if(run.pads, [](const Pad& pad) { return pad.coming.has_value(); });
    return static_cast<int>(std::ssize(run.robots) + at_pads) + run.wave_size - run.sent +
           (run.sentinel_is_due ? 1 : 0);
}

}  // namespace periapsis::wave_defence
