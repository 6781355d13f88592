// What someone who takes over a seat gets of its last occupant's, with and without a restart of the server.
#include "server/games/near_miss/game.h"
#include "tests/support/matches.h"

namespace periapsis::near_miss {
namespace {

TEST_CASE("a newcomer has no share in a round that ended without them") {
    const auto game = make_game();
    // Balls this large soon touch, so that some seats never have a turn.
    *std::ranges::find(game->dials(), "radius", &Dial::name)->value = 100;
    MatchSetup setup{
        .seed = 1,
        .options = default_options(game_info().options),
        .seats = std::vector(seat_count, SeatSetup{.use = SeatSetup::Use::bot, .bot = "random"})};
    const auto match = game->start(setup);
    std::vector<Event> events;
    while (view_of(*match, schema()).only<RoundRow>().stage != Stage::contact)
        match->step(std::vector<Input>(seat_count), events);
    REQUIRE(match->standings().front().score > 0);
    REQUIRE(match->standings().back().score == 0);

    for (const int seat : {0, seat_count - 1}) {
        CAPTURE(seat);
        setup.seats[seat] = {.use = SeatSetup::Use::person, .bot = "random", .occupant = seat + 1U};
        match->change_seat(seat, setup.seats[seat]);
        CHECK(match->standings().at(seat).is_bots);

        const auto restarted = game->start(setup);
        restarted->restore(match->save());
        CHECK(restarted->standings().at(seat).score == 0);
        CHECK_FALSE(restarted->standings().at(seat).won);
    }
}

}  // namespace
}  // namespace periapsis::near_miss
