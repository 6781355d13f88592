#include "server/games/black_hole/advice.h"

#include "server/games/advice_json.h"
#include "server/games/black_hole/flight.h"

namespace periapsis::black_hole {
namespace {

namespace json = boost::json;

constexpr std::string_view instructions =
    "You direct one ship, \"self\", in an arena with a black hole at [0, 0]. Ships shove each other with "
    "pulses, bullets and bombs, and one that comes within capture_radius of the hole is out; the last side "
    "flying wins. Choose its goal for the next few seconds. Places are [x, y], and velocities are per "
    "second. A foe is easiest to finish when it is near the hole and this ship is further out, with its "
    "charge full. Keep away when outnumbered, low on charge or nearer the hole than the foes. The ship "
    "avoids the hole by itself.";

constexpr double foe_shift = 180;

int next_asker(const Arena& arena) {
    if (!arena.is_advised || arena.stage != Stage::play) return nobody;
    int asker = nobody;
    int hunters = 0;
    for (int number = 0; number < seat_count; ++number) {
        const Seat& seat = arena.seats[number];
        if (!seat.pilot.is_bot() || seat.pilot.style != BotStyle::hunter ||
            ++hunters > arena.dials->advised_bots)
            continue;
        const Tick since = seat.ship.bot.asks_at;
        if (seat.ship.alive && arena.tick >= since &&
            (asker == nobody || since < arena.seats[asker].ship.bot.asks_at))
            asker = number;
    }
    return asker;
}

// The two foes that are nearest the hole, and the corner that is furthest from any.
std::vector<Goal> list_goals(const Arena& arena, int number) {
    std::vector<Goal> goals;
    for (int other = 0; other < seat_count; ++other) {
        if (is_foe(arena, number, other)) goals.push_back({other, arena.seats[other].ship.position});
    }
    if (goals.empty()) return goals;
    const Vec2 far = ship_bounds(*arena.dials) - arena.dials->bot_wall_margin;
    const Vec2 refuge = std::ranges::max(
        std::array{far, -far, Vec2(far.x, -far.y), Vec2(-far.x, far.y)}, {}, [&goals](Vec2 corner) {
            return distance(corner, std::ranges::min(goals, {}, [corner](const Goal& foe) {
                                        return distance(foe.place, corner);
                                    }).place);
        });
    std::ranges::stable_sort(goals, {}, [](const Goal& foe) { return length(foe.place); });
    goals.resize(std::min<std::size_t>(goals.size(), 2));
    goals.push_back({nobody, refuge});
    return goals;
}

json::object describe(const Seat& seat) {
    return {{"at", json_pair(seat.ship.position)},
            {"velocity", json_pair(seat.ship.velocity)},
            {"weapon", seat.pilot.weapon == Weapon::gun ? "gun" : "pulse"},
            {"charge_percent", std::lrint(100 * seat.ship.charge)}};
}

}  // namespace

bool has_question(const Arena& arena) {
    const int asker = next_asker(arena);
    return asker != nobody && !list_goals(arena, asker).empty();
}

std::optional<Question> take_question(Arena& arena) {
    if (!has_question(arena)) return std::nullopt;
    const int number = next_asker(arena);
    Seat& seat = arena.seats[number];
    BotState& bot = seat.ship.bot;
    bot.asks_at = arena.tick + to_ticks(arena.dials->advice_period_s);
    bot.revision = static_cast<int>(arena.tick);
    seat.goals = list_goals(arena, number);

    json::array foes;
    json::array friends;
    for (int other = 0; other < seat_count; ++other) {
        if (other != number && arena.seats[other].ship.alive)
            (is_foe(arena, number, other) ? foes : friends).push_back(describe(arena.seats[other]));
    }
    Question question{.topic = {number, bot.revision},
                      .unit_name = "bot " + std::to_string(number + 1),
                      .seat = number,
                      .instructions = instructions,
                      .state = to_json(json::object{{"self", describe(seat)},
                                                    {"foes", std::move(foes)},
                                                    {"friends", std::move(friends)},
                                                    {"capture_radius", std::lrint(capture_radius(arena))},
                                                    {"walls_at", json_pair(ship_bounds(*arena.dials))}})};
    for (const Goal& goal : seat.goals) {
        const char* name = goal.foe == nobody ? "keep away" : "attack";
        question.options.push_back(
            {name, to_json(json::object{{"goal", name},
                                        {"at", json_pair(goal.place)},
                                        {"travel", std::lrint(distance(goal.place, seat.ship.position))},
                                        {"from_hole", std::lrint(length(goal.place))}})});
    }
    return question;
}

Verdict take_advice(Arena& arena, const Advice& advice) {
    if (!arena.is_advised || arena.stage != Stage::play) return Verdict::other_run;
    Seat& seat = arena.seats.at(advice.topic.unit);
    if (!seat.ship.alive || !seat.pilot.is_bot()) return Verdict::unit_gone;
    BotState& bot = seat.ship.bot;
    if (bot.revision != advice.topic.revision) return Verdict::superseded;
    const Goal& goal = seat.goals.at(advice.choice);
    if (goal.foe != nobody) {
        const Ship& foe = arena.seats[goal.foe].ship;
        if (!foe.alive) return Verdict::sight_changed;
        if (distance(foe.position, goal.place) > foe_shift) return Verdict::target_moved;
    }
    bot.advised = goal;
    bot.advised_until = arena.tick + to_ticks(arena.dials->advice_s);
    return Verdict::accepted;
}

}  // namespace periapsis::black_hole
