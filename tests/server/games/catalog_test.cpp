// What a room may count on from every game in the catalog.
#include "server/games/catalog.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "common/base/errors.h"
#include "common/base/random.h"
#include "tests/support/matches.h"
#include "tests/support/tables.h"

namespace periapsis {
namespace {

// Seats and options drawn from what the game declares.
MatchSetup any_setup(const GameInfo& info, Random& random) {
    const auto pick = [&random](const std::vector<Choice>& choices) {
        return choices[random.below(static_cast<int>(choices.size()))].value;
    };
    MatchSetup setup{.seed = random.bits(), .start_tick = random.bits() % 100'000};
    for (const OptionInfo& option : info.options) setup.options[option.key] = pick(option.choices);
    const int used = info.min_seats + random.below(info.max_seats - info.min_seats + 1);
    setup.seats.resize(info.max_seats);
    for (int number = 0; number < info.max_seats; ++number) {
        SeatSetup& seat = setup.seats[number];
        for (const OptionInfo& option : info.seat_options) seat.options[option.key] = pick(option.choices);
        if (number >= used) continue;
        seat.use = random.chance(0.5) ? SeatSetup::Use::person : SeatSetup::Use::bot;
        seat.occupant = seat.is_persons() ? number + 1 : 0;
        seat.bot = pick(info.bots);
    }
    return setup;
}

struct Recording {
    std::vector<View> views;
    std::vector<Event> events;
    std::uint64_t state_hash = 0;

    bool operator==(const Recording&) const = default;
};

// The opening of a match in which the people press keys at random. `shift` changes the match's own seed
// alone.
Recording record(const Game& game, std::uint64_t seed, std::uint64_t shift = 0) {
    Random random(seed);
    MatchSetup setup = any_setup(game.info(), random);
    setup.seed += shift;
    const auto match = game.start(setup);
    std::vector<Input> inputs(setup.seats.size());
    Recording recording;
    for (int tick = 0; tick < 20 * ticks_per_second && !match->is_over(); ++tick) {
        inputs[random.below(game.info().max_seats)] = {heading(random.between(0, full_turn)),
                                                       random.bits() % 256, random.bits() % 256};
        match->step(inputs, recording.events);
        if (tick % 20 == 0) recording.views.push_back(view_of(*match, game.info().schema, 1));
    }
    recording.state_hash = match->state_hash();
    return recording;
}

TEST_CASE("a game is found by its id, and an unknown one is refused") {
    const Catalog catalog = all_games();
    REQUIRE_FALSE(catalog.empty());
    for (const auto& game : catalog) CHECK(&find_game(catalog, game->info().id) == game.get());
    CHECK_THROWS_AS(find_game(catalog, "no-such-game"), Refusal);
}

TEST_CASE("every game fits the limits of a room and of the wire") {
    for (const auto& game : all_games()) {
        const GameInfo& info = game->info();
        CHECK(info.min_seats >= 1);
        CHECK(info.min_seats <= info.max_seats);
        CHECK(info.max_seats <= max_seats);
        CHECK(info.schema.size() <= max_tables);
        for (const TableSchema& table : info.schema) CHECK(table.columns.size() <= max_columns);
    }
}

TEST_CASE("a game takes the options and bots that it declares, and no others") {
    for (const auto& game : all_games()) {
        const GameInfo& info = game->info();
        Options options = default_options(info.options);
        for (const OptionInfo& option : info.options) {
            CHECK(options.at(option.key) == option.choices.at(0).value);
            set_option(info.options, options, option.key, option.choices.back().value);
            CHECK(options.at(option.key) == option.choices.back().value);
            CHECK_THROWS_AS(set_option(info.options, options, option.key, "no-such-value"), Refusal);
        }
        CHECK_THROWS_AS(set_option(info.options, options, "no-such-key", "off"), Refusal);
        for (const Choice& bot : info.bots) CHECK(&find_bot(info, bot.value) == &bot);
        CHECK_THROWS_AS(find_bot(info, "no-such-bot"), Refusal);
    }
}

TEST_CASE("every dial has a name and a value of its own, some help, and a default in its range") {
    for (const auto& game : all_games()) {
        std::set<std::string> names;
        std::set<const double*> values;
        for (const Dial& dial : game->dials()) {
            CAPTURE(dial.name);
            CHECK(names.insert(dial.name).second);
            CHECK(values.insert(dial.value).second);
            CHECK_FALSE(dial.help.empty());
            CHECK(*dial.value >= dial.low);
            CHECK(*dial.value <= dial.high);
            if ((dial.flags & Dial::whole) != 0) CHECK(*dial.value == std::round(*dial.value));
        }
    }
}

TEST_CASE("a seed and its inputs repeat a match, and another seed does not") {
    for (const auto& game : all_games()) {
        // A match that waits for a person may use no chance.
        int differences = 0;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            CAPTURE(seed);
            const Recording first = record(*game, seed);
            CHECK(first == record(*game, seed));
            const Recording reseeded = record(*game, seed, 1);
            CHECK(first.state_hash != reseeded.state_hash);
            differences += first.views != reseeded.views ? 1 : 0;
        }
        CHECK(differences > 0);
    }
}

TEST_CASE("whatever is played, rows rise by id and events come in order") {
    for (const auto& game : all_games()) {
        for (std::uint64_t seed = 0; seed < 100; ++seed) {
            CAPTURE(seed);
            const Recording recording = record(*game, seed);
            CHECK(std::ranges::is_sorted(recording.events, {}, &Event::tick));
            for (const View& view : recording.views)
                REQUIRE(std::ranges::all_of(view.tables, is_well_formed));
        }
    }
}

TEST_CASE("every bot can play a match to its end, and the seat count is enforced") {
    for (const auto& game : all_games()) {
        const GameInfo& info = game->info();
        for (const Choice& bot : info.bots) {
            CAPTURE(bot.value);
            CHECK(simulate(*game, {.bots = std::vector(info.max_seats, bot.value)}).ticks > 0);
        }
        const std::string& bot = info.bots.at(0).value;
        CHECK_THROWS_AS(simulate(*game, {.bots = std::vector(info.min_seats - 1, bot)}), Refusal);
        CHECK_THROWS_AS(simulate(*game, {.bots = std::vector(info.max_seats + 1, bot)}), Refusal);
    }
}

TEST_CASE("a restored match saves the checkpoint that it was given, and an empty one is refused") {
    for (const auto& game : all_games()) {
        Random random(1);
        const MatchSetup setup = any_setup(game->info(), random);
        const auto match = game->start(setup);
        const std::vector<Input> inputs(setup.seats.size());
        std::vector<Event> events;
        for (int seconds = 0; seconds < 300 && !match->is_over(); ++seconds) {
            for (int tick = 0; tick < ticks_per_second && !match->is_over(); ++tick)
                match->step(inputs, events);
            const auto restored = game->start(setup);
            restored->restore(match->save());
            CHECK(restored->save() == match->save());
        }
        CHECK_THROWS(game->start(setup)->restore({}));
    }
}

}  // namespace
}  // namespace periapsis
