#include "server/games/wave_defence/game.h"

#include "server/games/wave_defence/insight.h"
#include "server/games/wave_defence/robot_ai.h"
#include "server/games/wave_defence/spawning.h"
#include "server/games/wave_defence/upgrades.h"
#include "server/games/wave_defence/waves.h"

namespace periapsis::wave_defence {
namespace {

// Things are sent from this far off the screen, so that they slide in rather than appear.
constexpr double view_margin = 40;

// The first living drone, or else the last to fall.
int featured_seat(const Run& run) {
    const auto rank = [](const Seat& seat) {
        return std::tuple(seat.record.in_run, seat.drone.alive,
                          seat.drone.alive ? 0 : seat.drone.protected_until);
    };
    return static_cast<int>(std::ranges::max_element(run.seats, {}, rank) - run.seats.begin());
}

int watched_from(const Run& run, int seat) {
    return run.seats[seat].drone.alive ? seat : featured_seat(run);
}

void write_run(const Run& run, double boss_share, bool has_insight, View& view) {
    view.add(RunRow{.robots_left = robots_left(run),
                    .boss_health = static_cast<Cell>(std::ceil(boss_share * full_boss_health)),
                    .seconds_left = whole_seconds(choosing_ticks_left(run)),
                    .stage = run.stage,
                    .wave = run.wave,
                    .featured = featured_seat(run),
                    .difficulty = run.difficulty,
                    .start_wave = run.start_wave,
                    .width = static_cast<Cell>(run.map->size().x),
                    .height = static_cast<Cell>(run.map->size().y),
                    .mode = run.mode,
                    .wits = run.ai_mode,
                    .used_autoplay = run.used_autoplay ? 1 : 0,
                    .has_insight = has_insight ? 1 : 0});
}

void write_seat(const Run& run, int number, View& view) {
    const Seat& seat = run.seats[number];
    SeatRow row{.id = number,
                .score = seat.record.score,
                .kills = seat.record.kills,
                .health = seat.record.health,
                .max_health = max_health(run, seat.record),
                .watching = watched_from(run, number),
                .bot = seat.is_bot() ? 1 : 0,
                .upgrades = seat.record.upgrades,
                .autoplay = seat.autoplay ? 1 : 0,
                .chooser = run.ai.clock < seat.pilot.advised_until ? Chooser::advisor : Chooser::planner};
    for (std::size_t power = 0; power < power_count; ++power)
        row.power_until[power] = static_cast<Cell>(seat.drone.power_until[power]);
    for (std::size_t index = 0; index < offer_count; ++index)
        row.offer[index] = seat.offer ? static_cast<Cell>((*seat.offer)[index]) : nobody;
    view.add(row);

    // A fallen drone keeps its row, so that the camera has somewhere to look when the last has fallen. A
    // respawn gets a new id, so that clients do not interpolate it.
    const Drone& drone = seat.drone;
    view.add(DroneRow{.id = number * 8 + drone.spawn_count % 8,
                      .x = to_cells(drone.position.x),
                      .y = to_cells(drone.position.y),
                      .aim = to_steps(drone.aim, line_angles),
                      .protected_until = static_cast<Cell>(drone.protected_until),
                      .seat = number,
                      .boost_until = static_cast<Cell>(drone.boost_until),
                      .boost_ready_at = static_cast<Cell>(drone.boost_ready_at)});
}

void write_arena(const Run& run, View& view) {
    Cell id = 0;
    for (const Wall& wall : run.map->walls()) {
        const Vec2 size = wall.high() - wall.low();
        view.add(WallRow{id++, to_cells(wall.low().x), to_cells(wall.low().y), to_cells(size.x),
                         to_cells(size.y)});
    }
    id = 0;
    for (const Pad& pad : run.pads) {
        const Vec2 place = run.map->pads()[id];
        view.add(PadRow{id++, static_cast<Cell>(pad.opens_at), pad.coming.value_or(RobotKind::chaser),
                        to_cells(place.x), to_cells(place.y)});
    }
    id = 0;
    for (const Beacon& beacon : run.mission.beacons) {
        const Cell charge =
            beacon.is_blue ? full_charge : beacon.charged_ticks * full_charge / to_ticks(run.dials->beacon_s);
        view.add(BeaconRow{id++, charge, beacon.is_charging ? 1 : 0, to_cells(beacon.position.x),
                           to_cells(beacon.position.y)});
    }
    for (const Pickup& pickup : run.pickups) {
        view.add(PickupRow{pickup.id, to_cells(pickup.position.x), to_cells(pickup.position.y), pickup.power,
                           static_cast<Cell>(pickup.expires_at)});
    }
}

RobotRow row_of(const Run& run, const Robot& robot) {
    const Mind* mind = mind_of(run, robot);
    const bool is_coming_down = robot.is_airborne() && robot.tell != Tell::none;
    const Vec2 mark = is_coming_down ? robot.mark : Vec2(0);
    const bool shows_line = robot.kind == RobotKind::dasher && robot.tell != Tell::none;
    return {.id = robot.id,
            .x = to_cells(robot.position.x),
            .y = to_cells(robot.position.y),
            .facing = to_steps(robot.facing, hull_angles),
            .health_percent = static_cast<Cell>(std::ceil(100 * robot.health / robot.full_health)),
            .tell = robot.tell,
            .tell_until =
                robot.tell == Tell::charging || is_coming_down ? static_cast<Cell>(robot.tell_until) : 0,
            .line = shows_line ? to_steps(robot.line, line_angles) : 0,
            .kind = robot.kind,
            .alert = mind != nullptr ? mind->alert : Alert::none,
            .mark_x = to_cells(mark.x),
            .mark_y = to_cells(mark.y),
            .chooser = mind != nullptr ? mind->plan.chooser : Chooser::planner};
}

template <typename Row>
Row line_of(Cell id, const Flight& flight) {
    return {id, to_cells(flight.origin.x), to_cells(flight.origin.y), to_steps(flight.angle, line_angles),
            static_cast<Cell>(flight.since)};
}

}  // namespace

SeatSet followed_by(const Run& run, SeatSet seats) {
    SeatSet followed = seats == 0 ? 1U << featured_seat(run) : 0;
    for (int seat = 0; seat < seat_count; ++seat) {
        if ((seats >> seat & 1U) != 0) followed |= 1U << watched_from(run, seat);
    }
    return followed;
}

void write_view(const Run& run, SeatSet followed, View& view) {
    write_arena(run, view);
    std::array<Vec2, seat_count> cameras{};
    std::size_t camera_count = 0;
    for (int seat = 0; seat < seat_count; ++seat) {
        if (run.seats[seat].record.in_run) write_seat(run, seat, view);
        if ((followed >> seat & 1U) != 0) cameras[camera_count++] = run.seats[seat].drone.position;
    }
    const auto is_near = [&](Vec2 position, double radius) {
        return std::ranges::any_of(std::span(cameras).first(camera_count), [&](Vec2 camera) {
            return is_on_screen(camera, position, radius + view_margin);
        });
    };

    const auto is_on_radar = [&](Vec2 position) {
        return run.mode == Mode::waves ||
               std::ranges::any_of(std::span(cameras).first(camera_count),
                                   [&](Vec2 camera) { return distance(camera, position) < radar_units; });
    };

    double boss_share = 0;
    for (const Robot& robot : run.robots) {
        const bool is_shown = is_near(robot.position, robot.radius);
        if (is_shown) {
            view.add(row_of(run, robot));
        } else if (is_on_radar(robot.position)) {
            const glm::ivec2 square = robot.position / blip_units;
            view.add(BlipRow{robot.id, square.x, square.y, robot.kind});
        }
        if (robot.kind == RobotKind::sentinel && (is_shown || run.mode == Mode::waves))
            boss_share = robot.health / robot.full_health;
    }
    const bool has_insight = (followed & with_insight) != 0;
    write_run(run, boss_share, has_insight, view);
    if (has_insight) write_insight(run, cameras[0], view);
    for (const Wreck& wreck : run.wreckage) {
        if (!is_near(wreck.position, 0)) continue;
        view.add(WreckRow{wreck.id, to_cells(wreck.position.x), to_cells(wreck.position.y),
                          static_cast<Cell>(wreck.fades_at), wreck.kind});
    }
    for (const Bolt& bolt : run.bolts) {
        if (is_near(bolt.flight.position(run.tick), 0)) view.add(line_of<BoltRow>(bolt.id, bolt.flight));
    }
    for (const Bullet& bullet : run.bullets) {
        if (!is_near(bullet.flight.position(run.tick), 0)) continue;
        auto row = line_of<BulletRow>(bullet.id, bullet.flight);
        row.seat = bullet.seat;
        view.add(row);
    }
}

}  // namespace periapsis::wave_defence
