// What someone who takes over a seat gets of its last occupant's, with and without a restart of the server.
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

// A person on autoplay in seat 0 and a bot in seat 1, followed as a room does.
struct SharedRun {
    std::unique_ptr<Game> game = make_game();
    MatchSetup setup;
    std::unique_ptr<Match> match;

    explicit SharedRun(const char* mode) : setup(with_options(setup_for(1, 1, "easy"), mode, "classic")) {
        setup.seats[1] = {.use = SeatSetup::Use::bot, .bot = "pilot"};
        match = game->start(setup);
        match->command(0, {autoplay_command, {1}});
    }

    void play_until(int wave, Stage stage) const {
        const std::vector<Input> inputs(seat_count);
        std::vector<Event> events;
        const auto has_arrived = [&] {
            const auto run = view_of(*match, schema()).only<RunRow>();
            return run.wave == wave && run.stage == stage;
        };
        while (!has_arrived() && !match->is_over()) match->step(inputs, events);
        REQUIRE(has_arrived());
    }

    void join(int seat) { match->change_seat(seat, setup.seats[seat] = person(seat)); }

    void restart() {
        const Checkpoint checkpoint = match->save();
        ++setup.seed;
        match = game->start(setup);
        match->restore(checkpoint);
    }

    SeatRow row(int seat) const { return view_of(*match, schema()).rows<SeatRow>().at(seat); }
};

TEST_CASE("after a restart, a newcomer has the seat's upgrades and none of its points") {
    for (const char* mode : {"waves", "beacons"}) {
        for (const Stage stage : {Stage::intro, Stage::fight, Stage::choosing}) {
            CAPTURE(std::string(mode));
            CAPTURE(stage);
            SharedRun shared(mode);
            shared.play_until(2, stage);
            const SeatRow stayer = shared.row(0);
            const SeatRow bot = shared.row(1);
            REQUIRE(bot.score > 0);
            REQUIRE(bot.kills > 0);

            shared.join(1);
            shared.restart();
            CHECK(shared.row(1).score == 0);
            CHECK(shared.row(1).kills == 0);
            CHECK(shared.row(1).upgrades == bot.upgrades);
            CHECK(shared.row(0).score == stayer.score);
        }
    }
}

TEST_CASE("someone who takes an empty seat in the intro keeps their upgrades through a restart") {
    SharedRun shared("waves");
    shared.play_until(4, Stage::intro);
    shared.join(2);
    const SeatRow joined = shared.row(2);
    shared.restart();
    CHECK(shared.row(2).upgrades == joined.upgrades);
}

TEST_CASE("a seat's standing is the bot's until its newcomer has flown") {
    SharedRun shared("waves");
    shared.play_until(1, Stage::fight);
    shared.join(1);
    CHECK_FALSE(shared.match->standings().at(0).is_bots);
    CHECK(shared.match->standings().at(1).is_bots);
    shared.play_until(1, Stage::choosing);
    CHECK_FALSE(shared.match->standings().at(1).is_bots);
}

}  // namespace
}  // namespace periapsis::wave_defence
