
#include "server/games/black_hole/flight.h"
#include "server/games/black_hole/weapons.h"

namespace periapsis::black_hole {
namespace {

// A cap is needed because a meteor that weapons have stopped stays for the whole round.
constexpr std::size_t max_meteors = 256;

// A swept collision test for one tick's move, which keeps the earliest hit.
struct Sweep {
    Vec2 from;
    Vec2 to;
    double radius = 0;

    struct Hit {
        double share = 2;
        int ship = nobody;
        Bomb* bomb = nullptr;
        Meteor* meteor = nullptr;
    };
    Hit first{};

    void test(Vec2 other_from, Vec2 other_to, double other_radius, Hit hit) {
        const auto share =
            first_touch(from - other_from, (to - from) - (other_to - other_from), radius + other_radius);
        if (!share || *share >= first.share) return;
        first = hit;
        first.share = *share;
    }

    bool has_hit() const { return first.share <= 1; }
    Vec2 where() const { return glm::mix(from, to, first.share); }
};

void test_field(Arena& arena, Sweep& sweep, int fired_by, int passes_through) {
    sweep.test({}, {}, arena.hole_radius, {});
    for (int seat = 0; seat < seat_count; ++seat) {
        const Ship& ship = arena.seats[seat].ship;
        if (!ship.alive || seat == passes_through) continue;
        sweep.test(ship.previous, ship.position, arena.dials->ship_radius, {.ship = seat});
    }
    for (Bomb& bomb : arena.bombs) {
        if (!can_trigger(arena, bomb, fired_by)) continue;
        sweep.test(bomb.position, bomb.position, arena.dials->bomb_radius, {.bomb = &bomb});
    }
}

bool is_outside(const Dials& dials, Vec2 position, double margin) {
    return std::abs(position.x) > dials.width / 2 + margin ||
           std::abs(position.y) > dials.height / 2 + margin;
}

void home(const Arena& arena, Bullet& bullet) {
    const Dials& dials = *arena.dials;
    if (arena.tick < bullet.homes_from) return;
    double nearest = dials.homing_radius;
    double turn = 0;
    const auto consider = [&](Vec2 target) {
        const Vec2 towards = target - bullet.position;
        if (length(towards) >= nearest) return;
        const double off =
            std::atan2(dot(perpendicular(bullet.velocity), towards), dot(bullet.velocity, towards));
        if (std::abs(off) > radians(dials.homing_cone_degrees) / 2) return;
        nearest = length(towards);
        turn = off;
    };
    for (int seat = 0; seat < seat_count; ++seat) {
        if (is_foe(arena, bullet.seat, seat)) consider(arena.seats[seat].ship.position);
    }
    for (const Bomb& bomb : arena.bombs) {
        if (can_trigger(arena, bomb, bullet.seat)) consider(bomb.position);
    }
    if (turn == 0) return;

    const double most = dials.homing_rate * bullet.homing * tick_s;
    const Vec2 rotation = heading(std::clamp(turn, -most, most));
    bullet.velocity = bullet.velocity * rotation.x + perpendicular(bullet.velocity) * rotation.y;
}

void fly_bullet(Arena& arena, Bullet& bullet) {
    const Dials& dials = *arena.dials;
    bullet.velocity += gravity_at(arena, bullet.position) * tick_s;
    home(arena, bullet);

    Sweep sweep{bullet.position, bullet.position + bullet.velocity * tick_s};
    test_field(arena, sweep, bullet.seat, bullet.deflected ? nobody : bullet.seat);
    for (Meteor& meteor : arena.meteors) {
        const Vec2 position = meteor.position(arena.tick);
        sweep.test(position - meteor.velocity * tick_s, position, meteor.radius, {.meteor = &meteor});
    }
    bullet.position = sweep.to;
    bullet.spent =
        sweep.has_hit() || arena.tick >= bullet.expires_at || is_outside(dials, bullet.position, 0);

    const Sweep::Hit& hit = sweep.first;
    const Vec2 force = unit(bullet.velocity) * (dials.gun_strength * bullet.power);
    if (hit.ship != nobody)
        kick(arena, arena.seats[hit.ship].ship, force * dials.gun_kick_scale, bullet.seat);
    if (hit.meteor != nullptr) knock(arena, *hit.meteor, force);
    if (hit.bomb != nullptr) hit.bomb->triggered = true;
    if (hit.ship != nobody || hit.meteor != nullptr) {
        emit_event(arena, EventKind::bullet_hit, sweep.where(), hit.ship, bullet.seat);
    }
}

void fly_meteor(Arena& arena, Meteor& meteor) {
    const Dials& dials = *arena.dials;
    const Vec2 position = meteor.position(arena.tick);
    Sweep sweep{position - meteor.velocity * tick_s, position, meteor.radius};
    test_field(arena, sweep, nobody, nobody);
    // A meteor starts just outside the field, and is removed once it is further out than that.
    meteor.spent = sweep.has_hit() || is_outside(dials, position, meteor.radius + 1);

    const Sweep::Hit& hit = sweep.first;
    if (hit.bomb != nullptr) hit.bomb->triggered = true;
    if (hit.ship != nobody) {
        kick(arena, arena.seats[hit.ship].ship, unit(meteor.velocity) * dials.meteor_kick, nobody);
        emit_event(arena, EventKind::meteor_hit, sweep.where(), hit.ship);
    }
}

}  // namespace

void knock(const Arena& arena, Meteor& meteor, Vec2 kick) {
    meteor.origin = meteor.position(arena.tick);
    meteor.since = arena.tick;
    meteor.velocity += kick * arena.dials->meteor_push;
}

void fly_bullets(Arena& arena) {
    for (Bullet& bullet : arena.bullets) fly_bullet(arena, bullet);
    std::erase_if(arena.bullets, [](const Bullet& bullet) { return bullet.spent; });
}

void launch_meteors(Arena& arena) {
    if (!arena.meteor_period_ticks || arena.stage_ticks % *arena.meteor_period_ticks != 0) return;
    const Dials& dials = *arena.dials;
    Random& random = arena.random;
    const Vec2 half = Vec2(dials.width, dials.height) / 2.0;
    const double inward_angle = random.below(4) * pi / 2;
    const Vec2 inward = glm::round(heading(inward_angle));
    const Vec2 course =
        heading(inward_angle + radians(dials.meteor_spread_degrees) * random.between(-0.5, 0.5));

    const auto fewest = static_cast<int>(std::min(dials.meteor_min_count, dials.meteor_max_count));
    const auto most = static_cast<int>(std::max(dials.meteor_min_count, dials.meteor_max_count));
    for (int left = fewest + random.below(most - fewest + 1); left > 0 && arena.meteors.size() < max_meteors;
         --left) {
        const double radius = random.between(dials.meteor_min_radius, dials.meteor_max_radius);
        const double along = random.between(-0.8, 0.8);
        const double speed = random.between(dials.meteor_min_speed, dials.meteor_max_speed);
        arena.meteors.push_back({.id = arena.next_id++,
                                 .origin = -inward * (half + radius) + perpendicular(inward) * half * along,
                                 .velocity = course * speed,
                                 .since = arena.tick,
                                 .radius = radius});
    }
    emit_event(arena, EventKind::meteor_volley, -inward * half);
}

void fly_meteors(Arena& arena) {
    for (Meteor& meteor : arena.meteors) fly_meteor(arena, meteor);
    std::erase_if(arena.meteors, [](const Meteor& meteor) { return meteor.spent; });
}

}  // namespace periapsis::black_hole
