// What someone who takes over a seat gets of its last occupant's, with and without a restart of the server.
#include "server/games/black_hole/game.h"
#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

// A match that is followed as a room does.
struct SharedArena {
    std::unique_ptr<Game> game = make_game();
    MatchSetup setup;
    std::unique_ptr<Match> match = game->start(setup);

    void step() const {
        std::vector<Event> events;
        match->step(std::vector<Input>(seat_count), events);
    }

    void join(int seat) {
        SeatSetup& taken = setup.seats[seat];
        taken.use = SeatSetup::Use::person;
        taken.occupant = seat + 1;
        match->change_seat(seat, taken);
    }

    void restart() {
        const Checkpoint checkpoint = match->save();
        match = game->start(setup);
        match->restore(checkpoint);
    }

    Standing standing(int seat) const { return match->standings().at(seat); }
};

TEST_CASE("a newcomer who has not flown is not given the match that a bot won") {
    SharedArena shared{.setup = setup_for({"pulse", "level3"})};
    while (!shared.standing(1).won && !shared.match->is_over()) shared.step();
    shared.join(1);
    SUBCASE("as it ends") {}
    SUBCASE("after a restart") {
        shared.restart();
    }
    SUBCASE("after two") {
        shared.restart();
        shared.restart();
    }
    CHECK(shared.standing(1).won);
    CHECK(shared.standing(1).is_bots);
    CHECK_FALSE(shared.standing(0).is_bots);
}

TEST_CASE("a newcomer who waited flies the round that a restart begins again") {
    SharedArena shared{.setup = setup_for({"pulse", "level3"})};
    while (view_of(*shared.match, schema()).only<ArenaRow>().stage != Stage::play) shared.step();
    shared.join(1);
    CHECK(shared.standing(1).is_bots);
    shared.restart();
    CHECK_FALSE(shared.standing(1).is_bots);
}

TEST_CASE(
    "a restart moves no one to the other team's score, though a newcomer has the seat that crossed over") {
    MatchSetup setup = setup_for({"pulse", "level1", "level1"}, {{"format", "teams"}});
    for (SeatSetup& seat : setup.seats) seat.options["team"] = "blue";
    SharedArena shared{.setup = setup};
    REQUIRE(shared.standing(2).side == 1);
    shared.join(2);
    shared.restart();
    CHECK(shared.standing(1).side == 0);
    CHECK(shared.standing(2).side == 1);
}

}  // namespace
}  // namespace periapsis::black_hole
