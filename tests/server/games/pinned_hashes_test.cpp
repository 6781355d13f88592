// Holds the rules still: each pin is the hash of a match of bots under the default dials. A pin changes only
// with a deliberate change of the rules, or of what the hash covers.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "server/games/catalog.h"
#include "server/games/state_hash.h"

namespace periapsis {
namespace {

// Other maths libraries round sines and powers differently, and so play other matches. So does glibc on a
// processor that lacks these instructions.
bool pins_apply() {
#if defined(__GLIBC__) && defined(__x86_64__)
    return __builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

constexpr int pinned_seconds = 120;

struct Pin {
    std::string_view hash;
    std::vector<std::string> bots;
    Options options;
};

MatchSetup pinned_setup(const GameInfo& info, const Pin& pin) {
    MatchSetup setup{.seed = 1, .options = default_options(info.options)};
    for (const auto& [key, value] : pin.options) set_option(info.options, setup.options, key, value);
    for (int seat = 0; seat < info.max_seats; ++seat)
        setup.seats.push_back({.options = default_options(info.seat_options, seat)});
    for (std::size_t seat = 0; seat < pin.bots.size(); ++seat) {
        setup.seats.at(seat).use = SeatSetup::Use::bot;
        setup.seats.at(seat).bot = find_bot(info, pin.bots[seat]).value;
    }
    return setup;
}

// The state is sampled along the way, since a new round wipes out most of what the last one left.
std::string hash_of_opening(const Game& game, const Pin& pin) {
    const MatchSetup setup = pinned_setup(game.info(), pin);
    const auto match = game.start(setup);
    const std::vector<Input> no_inputs(setup.seats.size());
    std::vector<Event> events;
    StateHash hash;
    for (int tick = 0; tick < pinned_seconds * ticks_per_second && !match->is_over(); ++tick) {
        if (tick % 20 == 0) hash.add(match->state_hash());
        match->step(no_inputs, events);
    }
    hash.add(match->state_hash());
    return fmt::format("{:016x}", hash.value());
}

void check_pins(std::string_view game_id, const std::vector<Pin>& pins) {
    const Catalog catalog = all_games();
    for (const Pin& pin : pins)
        CHECK(hash_of_opening(find_game(catalog, game_id), pin) == std::string(pin.hash));
}

TEST_CASE("pinned: the arena's bots, formats and hazards" * doctest::skip(!pins_apply())) {
    const std::vector<Pin> pins{
        {"7ed491a2ccbb2e31", {"level1", "level2", "level3"}},
        {"20048bd206a04e4f", {"level1-gun", "level2-gun", "level3-gun"}, {{"meteors", "high"}}},
        {"ea0e0b1ccea61a6a", {"wiggle", "chicken", "shark", "level2"}, {{"meteors", "low"}}},
        {"f3e9a3c1200f2037", {"level3", "level3"}, {{"sudden_death", "30"}}},
        {"f50064ffe33ac828",
         {"level3", "level3-gun", "level2-gun", "level2"},
         {{"format", "teams"}, {"meteors", "medium"}}},
    };
    check_pins("black-hole", pins);
}

TEST_CASE("pinned: waves, with each kind of robot" * doctest::skip(!pins_apply())) {
    const std::vector<Pin> pins{
        {"df10bcb8224d64b6", {"pilot"}},
        {"5fad6c4929d6b33b", {"pilot"}, {{"robots", "tactical"}}},
        {"20f4d08fb964e4af",
         {"pilot", "pilot", "pilot", "pilot"},
         {{"start_wave", "10"}, {"difficulty", "hard"}}},
        {"8d08e420248afdfc",
         {"pilot", "pilot", "pilot"},
         {{"robots", "tactical"}, {"start_wave", "15"}, {"difficulty", "easy"}}},
    };
    check_pins("wave-defence", pins);
}

TEST_CASE("pinned: the maze, with each kind of robot" * doctest::skip(!pins_apply())) {
    const std::vector<Pin> pins{
        {"574457c09f1cfaab", {"pilot", "pilot"}, {{"mode", "beacons"}}},
        {"962b603f24275371", {"pilot", "pilot"}, {{"mode", "beacons"}, {"robots", "tactical"}}},
    };
    check_pins("wave-defence", pins);
}

TEST_CASE("pinned: near-miss's bots, on a live field and a frozen one" * doctest::skip(!pins_apply())) {
    const std::vector<Pin> pins{
        {"44a882e38f2235c2", {"glancing", "reading"}},
        {"abe84a8f9185819e", {"reading", "glancing", "random"}, {{"field", "frozen"}}},
        {"3c8446736a7b106a", {"copycat", "copycat"}, {{"think", "0"}, {"aim_error", "8"}}},
    };
    check_pins("near-miss", pins);
}

}  // namespace
}  // namespace periapsis
