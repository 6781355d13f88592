#include "server/games/black_hole/game.h"

#include "server/games/black_hole/rounds.h"

namespace periapsis::black_hole {
namespace {

struct BotKind {
    const char* name;
    const char* label;
    BotStyle style;
    int level = 0;
    Weapon weapon = Weapon::pulse;
};

constexpr auto bot_kinds = std::to_array<BotKind>({
    {"level1", "Rookie", BotStyle::hunter, 0},
    {"level2", "Veteran", BotStyle::hunter, 1},
    {"level3", "Ace", BotStyle::hunter, 2},
    {"level1-gun", "Rookie gunner", BotStyle::hunter, 0, Weapon::gun},
    {"level2-gun", "Veteran gunner", BotStyle::hunter, 1, Weapon::gun},
    {"level3-gun", "Ace gunner", BotStyle::hunter, 2, Weapon::gun},
    {"wiggle", "Wiggle", BotStyle::wiggle},
    {"chicken", "Chicken", BotStyle::chicken},
    {"shark", "Shark", BotStyle::shark},
});

GameInfo make_info() {
    GameInfo info{
        .id = std::string(game_id),
        .title = "Black-hole arena",
        .min_seats = 2,
        .max_seats = seat_count,
        .options =
            {{"format", "Format", {{"ffa", "Free-for-all"}, {"teams", "Two teams"}}},
             {"meteors", "Meteors", {{"off", "Off"}, {"low", "Few"}, {"medium", "Some"}, {"high", "Many"}}},
             {"sudden_death",
              "Sudden death",
              {{"off", "Off"},
               {"30", "After 30 s"},
               {"60", "After 1 min"},
               {"90", "After 1.5 min"},
               {"120", "After 2 min"}}},
             {"bots", "Bots", {{"local", "Think for themselves"}, {"advised", "Advised by a model", true}}}},
        .seat_options = {{.key = "weapon",
                          .label = "Weapon",
                          .choices = {{"pulse", "Pulse"}, {"gun", "Mini-gun"}},
                          .people_only = true},
                         {.key = "team",
                          .label = "Team",
                          .choices = {{"blue", "Blue team"}, {"red", "Red team"}},
                          .only_with = std::pair("format", "teams"),
                          .is_side = true}},
        .schema = schema(),
    };
    for (const BotKind& kind : bot_kinds) info.bots.push_back({kind.name, kind.label});
    return info;
}

std::optional<int> meteor_period_ticks(const Dials& dials, const std::string& amount) {
    if (amount == "low") return to_ticks(dials.meteor_low_s);
    if (amount == "medium") return to_ticks(dials.meteor_medium_s);
    if (amount == "high") return to_ticks(dials.meteor_high_s);
    return std::nullopt;
}

// If everyone chose the same team, moves the last bot, or else the last person, to the other team.
void ensure_two_sides(Arena& arena) {
    Seat* mover = nullptr;
    for (Seat& seat : arena.seats) {
        if (seat.next_pilot.is_off()) continue;
        if (mover != nullptr && mover->side != seat.side) return;
        if (mover == nullptr || mover->next_pilot.occupant != 0 || seat.next_pilot.occupant == 0)
            mover = &seat;
    }
    if (mover != nullptr) mover->side = 1 - mover->side;
}

}  // namespace

const GameInfo& game_info() {
    static const GameInfo info = make_info();
    return info;
}

Pilot pilot_for(const SeatSetup& setup) {
    Pilot pilot{.use = setup.use, .occupant = setup.occupant};
    for (const BotKind& kind : bot_kinds) {
        if (kind.name == setup.bot) pilot = {setup.use, setup.occupant, kind.weapon, kind.style, kind.level};
    }
    if (setup.is_persons()) pilot.weapon = setup.options.at("weapon") == "gun" ? Weapon::gun : Weapon::pulse;
    return pilot;
}

Arena start(const Dials& dials, const MatchSetup& setup) {
    Arena arena{.dials = &dials,
                .teams = setup.options.at("format") == "teams",
                .is_advised = is_advised(game_info(), setup.options),
                .meteor_period_ticks = meteor_period_ticks(dials, setup.options.at("meteors")),
                .random = Random(setup.seed),
                .tick = setup.start_tick};
    if (const std::string& after_s = setup.options.at("sudden_death"); after_s != "off") {
        arena.sudden_death_after_ticks = std::stoi(after_s) * ticks_per_second;
    }
    for (int number = 0; number < seat_count; ++number) {
        const SeatSetup& seat = setup.seats.at(number);
        arena.seats[number].next_pilot = pilot_for(seat);
        arena.seats[number].side = number;
        if (arena.teams) arena.seats[number].side = seat.options.at("team") == "red" ? 1 : 0;
    }
    if (arena.teams) ensure_two_sides(arena);
    arena.spawn_angle = arena.random.between(0, full_turn);
    begin_round(arena);
    return arena;
}

}  // namespace periapsis::black_hole
