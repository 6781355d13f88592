#include "server/games/wave_defence/waves.h"

#include "server/games/wave_defence/drones.h"
#include "server/games/wave_defence/maps.h"
#include "server/games/wave_defence/mission.h"
#include "server/games/wave_defence/pilot.h"
#include "server/games/wave_defence/robot_ai.h"
#include "server/games/wave_defence/robots.h"
#include "server/games/wave_defence/shots.h"
#include "server/games/wave_defence/spawning.h"
#include "server/games/wave_defence/steering.h"
#include "server/games/wave_defence/upgrades.h"
#include "server/games/wave_defence/wreckage.h"

namespace periapsis::wave_defence {
namespace {

constexpr double drop_ring_radius = 50;
// Under autoplay, the player has this long to choose an upgrade before the pilot does.
constexpr double autoplay_choice_s = 2.5;

void enter(Run& run, Stage stage) {
    run.stage = stage;
    run.stage_ticks = 0;
}

void spawn_drone(Run& run, int number) {
    Drone& drone = run.seats[number].drone;
    drone = {.alive = true,
             .spawn_count = drone.spawn_count + 1,
             .position = drop_point(run) + heading(pi + full_turn * number / seat_count) * drop_ring_radius,
             .power_until = drone.power_until};
}

// A latecomer gets one random upgrade for each wave that it has missed.
void join_run(Run& run, int number) {
    Record& record = run.seats[number].record;
    record = {.in_run = true};
    record.health = max_health(run, record);
    for (int missed = 1; missed < run.wave; ++missed)
        apply_upgrade(run, record, make_offer(run, record).front());
    spawn_drone(run, number);
}

void clear_points(Record& record) {
    record.score = record.kills = 0;
}

// A person who takes over from the bot keeps its drone and upgrades, but not its points.
void hand_over(Seat& seat) {
    if (std::exchange(seat.waits, false)) clear_points(seat.record);
}

void take_offer(Run& run, Seat& seat, int index) {
    if (const auto offer = std::exchange(seat.offer, std::nullopt))
        apply_upgrade(run, seat.record, offer->at(index));
}

bool has_several_people(const Run& run) {
    return std::ranges::count_if(run.seats, [](const Seat& seat) { return seat.occupant != 0; }) > 1;
}

void fly_drones(Run& run, std::span<const Input> inputs_by_seat) {
    for (int number = 0; number < seat_count; ++number) {
        Seat& seat = run.seats[number];
        if (!seat.drone.alive) continue;
        const Input input = seat.is_bot()   ? pilot_input(run, number)
                            : seat.autoplay ? with_override(pilot_input(run, number), inputs_by_seat[number])
                                            : inputs_by_seat[number];
        if ((input.pressed & boost_button) != 0) boost_drone(run, number);
        move_drone(run, seat, input.move);
        aim_drone(run, seat.drone, input);
        if (run.stage != Stage::choosing) fire_gun(run, number, input);
    }
}

void run_field(Run& run) {
    // Shared by all the runs on this thread, so that it stays in the cache.
    thread_local RobotGrid grid;
    steer_classic_robots(run);
    if (run.graph) run_robot_ai(run);
    grid.index(run);
    move_robots(run, grid);
    grid.index(run);
    // Bullets land first, so a robot that is shot as it arrives does no harm.
    fly_bullets(run, grid);
    ram_drones(run, grid);
    fly_bolts(run);
    slide_wreckage(run, grid);
    remove_destroyed(run);
    run_pickups(run);
}

void end_wave_if_decided(Run& run) {
    if (nearest_drone(run, {}) == nobody) {
        stop_robots(run);
        return enter(run, Stage::lost);
    }
    if (run.mode == Mode::waves ? robots_left(run) > 0 : !charge_beacons(run)) return;
    stop_robots(run);
    run.bolts.clear();
    run.wreckage.clear();
    if (run.mode == Mode::beacons) run.bullets.clear();
    enter(run, is_completed(run) ? Stage::won : Stage::choosing);
    if (run.mode == Mode::beacons && run.stage == Stage::choosing) count_survivors(run);
    emit_event(run, EventKind::wave_cleared, drop_point(run));
    for (int number = 0; number < seat_count; ++number) {
        Seat& seat = run.seats[number];
        if (seat.drone.alive) seat.record.score += static_cast<int>(run.dials->wave_points) * run.wave;
        if (seat.use == SeatSetup::Use::off || run.stage == Stage::won) continue;
        if (!seat.record.in_run) join_run(run, number);
        hand_over(seat);
        seat.offer = make_offer(run, seat.record);
    }
}

void await_choices(Run& run) {
    // Timers are paused while players read the offers.
    for (Pickup& pickup : run.pickups) ++pickup.expires_at;
    for (Seat& seat : run.seats) {
        for (Tick& until : seat.drone.power_until) until += until >= run.tick ? 1 : 0;
    }
    for (Pad& pad : run.pads) pad.opens_at += pad.coming ? 1 : 0;
    if (!has_several_people(run) && std::ranges::none_of(run.seats, &Seat::autoplay)) run.stage_ticks = 0;
    const bool is_late = has_several_people(run) && choosing_ticks_left(run) <= 0;
    for (Seat& seat : run.seats) {
        if (seat.offer &&
            (seat.occupant == 0 || (seat.autoplay && run.stage_ticks >= to_ticks(autoplay_choice_s))))
            take_offer(run, seat, pilot_choice(run, seat.record, *seat.offer));
        if (is_late) take_offer(run, seat, 0);
    }
    if (std::ranges::none_of(run.seats, [](const Seat& seat) { return seat.offer.has_value(); }))
        begin_wave(run, run.wave + 1);
}

// Returns whether the layout has changed.
bool clear_arena(Run& run) {
    const int sentinels_beaten = (run.wave - 1) / static_cast<int>(run.dials->sentinel_every);
    const Map& map = layouts()[(run.first_layout + sentinels_beaten) % layouts().size()];
    const bool is_new_layout = run.map != &map;
    if (is_new_layout) set_map(run, map);
    run.pads.assign(map.pads().size(), {});
    run.robots.clear();
    run.bullets.clear();
    run.bolts.clear();
    run.ai.reports.clear();
    return is_new_layout;
}

// Moves the run to the wave's map, lets newcomers in, and places every drone that is not on that map yet.
void place_drones(Run& run, int wave) {
    run.wave = wave;
    const bool is_new_layout = run.mode == Mode::waves ? clear_arena(run) : enter_maze(run);
    for (int number = 0; number < seat_count; ++number) {
        Seat& seat = run.seats[number];
        if (seat.use == SeatSetup::Use::off) seat = {};
        if (seat.use != SeatSetup::Use::off && !seat.record.in_run) join_run(run, number);
        if (seat.record.in_run && (is_new_layout || !seat.drone.alive)) spawn_drone(run, number);
        run.records_at_wave_start[number] = seat.record;
    }
    if (run.mode == Mode::beacons) begin_maze_wave(run, is_new_layout);
}

}  // namespace

void begin_wave(Run& run, int wave) {
    for (Seat& seat : run.seats) {
        if (seat.record.in_run && seat.record.health == 0)
            seat.record.health = (max_health(run, seat.record) + 1) / 2;
    }
    place_drones(run, wave);
    plan_wave(run);
    enter(run, Stage::intro);
}

void resume_choosing(Run& run, int wave) {
    place_drones(run, wave);
    for (Seat& seat : run.seats) seat.drone.alive = seat.record.health > 0;
    // The wave has been won, so no robot is still to come.
    run.sent = run.wave_size;
    run.sentinel_is_due = false;
    enter(run, Stage::choosing);
}

void step(Run& run, std::span<const Input> inputs_by_seat) {
    assert(inputs_by_seat.size() == seat_count);
    ++run.tick;
    ++run.stage_ticks;
    // A maze keeps its robots between beacons, so it is frozen while upgrades are chosen.
    if (run.mode == Mode::waves || (run.stage != Stage::choosing && run.stage != Stage::won)) {
        fly_drones(run, inputs_by_seat);
        if (run.stage == Stage::fight) run_pads(run);
        run_field(run);
    }

    if (run.stage == Stage::fight) {
        end_wave_if_decided(run);
    } else if (run.stage == Stage::choosing) {
        await_choices(run);
    } else if (run.stage == Stage::intro && run.stage_ticks >= to_ticks(run.dials->intro_s)) {
        enter(run, Stage::fight);
    } else if ((run.stage == Stage::lost || run.stage == Stage::won) &&
               run.stage_ticks >= to_ticks(run.dials->lost_s)) {
        enter(run, Stage::over);
    }
}

void change_seat(Run& run, int number, const SeatSetup& setup) {
    Seat& seat = run.seats[number];
    const bool is_between_waves = run.stage == Stage::intro || run.stage == Stage::choosing;
    if (setup.occupant != seat.occupant) {
        seat.waits = setup.occupant != 0;
        seat.autoplay = false;
    }
    // A restart goes back to this record, and hands it over at once.
    Record& at_wave_start = run.records_at_wave_start[number];
    if (seat.waits) clear_points(at_wave_start);
    if (is_between_waves) hand_over(seat);
    seat.use = setup.use;
    seat.occupant = setup.occupant;
    if (seat.record.in_run || seat.use == SeatSetup::Use::off || !is_between_waves) return;
    join_run(run, number);
    at_wave_start = seat.record;
    if (run.stage == Stage::choosing) seat.offer = make_offer(run, seat.record);
    if (run.stage == Stage::intro) plan_wave(run);
}

std::optional<std::string> choose_upgrade(Run& run, int number, int wave, int index) {
    Seat& seat = run.seats[number];
    if (!seat.offer || wave != run.wave) return "There is no upgrade to choose just now.";
    if (index < 0 || index >= std::ssize(*seat.offer)) return "Choose one of the three upgrades.";
    take_offer(run, seat, index);
    return std::nullopt;
}

void set_autoplay(Run& run, int number, bool is_on) {
    run.seats[number].autoplay = is_on;
    run.used_autoplay = run.used_autoplay || is_on;
}

int choosing_ticks_left(const Run& run) {
    return run.stage == Stage::choosing && has_several_people(run)
               ? to_ticks(run.dials->choosing_s) - run.stage_ticks
               : 0;
}

}  // namespace periapsis::wave_defence
