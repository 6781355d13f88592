// Turns, drops, blame and seats, as a room drives them and as a player sees them.
#include <doctest/doctest.h>

#include "server/games/near_miss/game.h"
#include "tests/support/matches.h"

namespace periapsis::near_miss {
namespace {

constexpr Cell east = 0;
constexpr Cell west = 32768;
constexpr int window_ticks = 108;

SeatSetup person(int computer, int player = 0, SeatSetup::Use use = SeatSetup::Use::person) {
    return {
        .use = use, .bot = "glancing", .occupant = static_cast<std::uint32_t>(computer * max_seats + player)};
}

SeatSetup bot() {
    return {.use = SeatSetup::Use::bot, .bot = "glancing"};
}

std::vector<SeatSetup> round_one_mouse() {
    return {person(1, 0), person(1, 1), person(1, 2)};
}

Options options_for(const char* field) {
    return {{"field", field}, {"think", "1"}, {"aim_error", "3"}};
}

struct Party {
    explicit Party(const char* field = "live", std::vector<SeatSetup> seats = round_one_mouse(),
                   std::uint32_t matches_before = 0) {
        seats.resize(seat_count);
        match = game->start({1, options_for(field), seats, static_cast<Tick>(tick), matches_before});
    }

    void play(int ticks = 1) {
        for (int count = 0; count < ticks; ++count, ++tick) match->step(inputs, events);
    }
    View view() const { return view_of(*match, schema()); }
    RoundRow round() const { return view().only<RoundRow>(); }
    std::vector<BallRow> balls() const { return view().rows<BallRow>(); }
    Cell now() const { return static_cast<Cell>(moment_at(round(), tick)); }
    bool is_bots(int seat) const { return view().rows<SeatRow>().at(seat).bot != 0; }
    std::vector<int> losers() const {
        std::vector<int> seats;
        for (const Standing& standing : match->standings()) {
            if (!standing.won) seats.push_back(standing.seat);
        }
        return seats;
    }

    // These give the reason for a refusal, or else nothing.
    std::string send(int seat, const std::vector<Cell>& arguments) const {
        return match->command(seat, {drop_command, arguments}).value_or("");
    }
    std::string drop_at(Vec2 spot, Cell way = east, Cell moments_ago = 0) const {
        return send(round().turn, {static_cast<Cell>(spot.x * 16), static_cast<Cell>(spot.y * 16), way,
                                   now() - moments_ago});
    }

    void take_turn(Vec2 spot, Cell way = east) {
        REQUIRE(drop_at(spot, way) == "");
        play(window_ticks);
    }
    void take_safe_turns(int turns) {
        for (int turn = 0; turn < turns; ++turn) take_turn({100, 10 + 22 * balls().size()});
    }

    std::unique_ptr<Game> game = make_game();
    std::unique_ptr<Match> match;
    int tick = 180;
    std::array<Input, seat_count> inputs{};
    std::vector<Event> events;
};

TEST_CASE_FIXTURE(Party, "the turn passes 1.8 s after a drop") {
    CHECK(drop_at({100, 100}) == "");
    play(107);
    CHECK(round().stage == Stage::window);
    CHECK(round().turn == 0);
    play();
    CHECK(round().stage == Stage::aiming);
    CHECK(round().turn == 1);
    CHECK(events == std::vector<Event>{{181, static_cast<Cell>(EventKind::dropped), 1600, 1600, 0, nobody}});
}

TEST_CASE("turns go round the seats in use, and each rematch starts one further on") {
    const std::vector<SeatSetup> seats{{}, person(1), {}, person(2), {}, person(3)};
    const std::array order{1, 3, 5};
    for (std::uint32_t matches_before = 0; matches_before < 4; ++matches_before) {
        Party party("live", seats, matches_before);
        for (std::uint32_t turn = 0; turn < 4; ++turn) {
            CHECK(party.round().turn == order.at((matches_before + turn) % 3));
            party.take_safe_turns(1);
        }
    }
}

TEST_CASE("between turns a live field runs and a frozen one stands still") {
    for (const bool is_live : {true, false}) {
        Party party(is_live ? "live" : "frozen");
        party.take_safe_turns(1);
        CHECK(party.now() == 1728);
        party.play(60);
        CHECK(party.now() == (is_live ? 1728 + 960 : 1728));
        CHECK((party.round().is_live != 0) == is_live);
    }
}

TEST_CASE_FIXTURE(Party, "a switch of field never moves the clock, and never stops a window") {
    play(60);
    match->change_options(options_for("frozen"));
    play(60);
    CHECK(now() == 960);
    match->change_options(options_for("live"));
    CHECK(now() == 960);
    play(60);
    CHECK(now() == 1920);

    CHECK(drop_at({100, 100}) == "");
    match->change_options(options_for("frozen"));
    play(600);
    CHECK(now() == 1920 + 1728);
}

TEST_CASE_FIXTURE(Party, "while the field runs, the view does not change from tick to tick") {
    take_safe_turns(2);
    const View before = view();
    play(100);
    CHECK(view() == before);
    CHECK(moment_at(round(), tick + 0.5) == 316 * 16 + 8);
}

TEST_CASE_FIXTURE(Party, "a contact ends the round at its instant, and is shown for 4 s") {
    take_turn({100, 100});
    // The first ball has reached x = 406, so 172 px close at 340 px/s.
    CHECK(drop_at({598, 100}, west) == "");
    play(30);
    CHECK(round().stage == Stage::window);
    CHECK(round().later == nobody);
    play();
    CHECK(round().stage == Stage::contact);
    CHECK(events.back().kind == static_cast<Cell>(EventKind::contact));
    CHECK(events.back().subject == 1);
    CHECK(std::abs(events.back().x - 502 * 16) <= 1);
    play(239);
    CHECK(now() == 1728 + 486);
    CHECK_FALSE(match->is_over());
    play();
    CHECK(match->is_over());
    CHECK(losers() == std::vector{1});
}

TEST_CASE_FIXTURE(Party, "the later ball's owner is out, whoever has the turn") {
    take_turn({100, 100});
    take_turn({376, 100}, west);
    SUBCASE("the next player is still aiming") {
        play(window_ticks);
    }
    SUBCASE("the next player has dropped") {
        take_safe_turns(1);
    }
    CHECK(round().turn == 2);
    CHECK(round().earlier == 0);
    CHECK(round().later == 1);
    CHECK(losers() == std::vector{1});

    const View ended = view();
    CHECK(drop_at({500, 400}) == "The round ended before your ball dropped.");
    CHECK(view() == ended);
}

TEST_CASE_FIXTURE(Party, "a new ball that touches sooner takes the blame from a pair that was going to") {
    take_turn({100, 100});
    take_turn({376, 100}, west);
    take_turn({750, 100}, west);
    CHECK(round().earlier == 0);
    CHECK(losers() == std::vector{2});
}

TEST_CASE("on a live field, a contact is found minutes after the last drop") {
    // 55 steps off parallel, the second ball sinks towards the first at 0.8964 px/s.
    for (const auto& [gap, seconds] : {std::pair(70, 57.58), {75, 63.16}, {100, 91.04}, {200, 202.60}}) {
        Party party;
        party.take_turn({100, 100});
        CHECK(party.drop_at({406, 100 + gap}, 65536 - 55) == "");
        party.play(210 * 60);
        CHECK(party.losers() == std::vector{1});
        CHECK(std::abs(party.now() / 960.0 - seconds) < 0.02);
    }
}

TEST_CASE_FIXTURE(Party, "everyone wins once the 24th ball's window has passed") {
    take_safe_turns(23);
    CHECK(drop_at({100, 516}) == "");
    play(107);
    CHECK(round().stage == Stage::window);
    play();
    CHECK(round().stage == Stage::filled);
    CHECK(events.back().kind == static_cast<Cell>(EventKind::filled));
    CHECK(losers().empty());
    CHECK(match->standings().at(2).score == 8);
}

TEST_CASE("a contact counts up to the very end of the last window, even within one tick") {
    for (const double seconds : {1.795, 1.805}) {
        Party party;
        const std::vector<Dial>& dials = party.game->dials();
        *std::ranges::find(dials, "max_balls", &Dial::name)->value = 2;
        party.take_turn({100, 100});
        party.play();
        // Dated so that its window ends early in a tick. The first ball was then at x = 406.2.
        CHECK(party.drop_at({406.2 + 20 + 340 * seconds - 960, 100}, west, 15) == "");
        party.play(window_ticks);
        CHECK(party.round().stage == (seconds < 1.8 ? Stage::contact : Stage::filled));
        CHECK(party.losers().size() == (seconds < 1.8 ? 1 : 0));
    }
}

TEST_CASE_FIXTURE(Party, "a bad drop is refused with its reason, and the turn is kept") {
    take_turn({100, 100});
    const View before = view();
    CHECK(send(0, {0, 0, east, 1728}) == "It is not your turn.");
    CHECK(send(5, {0, 0, east, 1728}) == "It is not your turn.");
    CHECK(drop_at({406, 100}) == "Another ball is on that spot.");
    CHECK(drop_at({406, 119.9375}) == "Another ball is on that spot.");
    for (const Vec2 spot : {Vec2(-0.0625, 0), Vec2(0, -0.0625), Vec2(960, 0), Vec2(0, 540)})
        CHECK(drop_at(spot) == "That spot is off the field.");
    CHECK(send(1, {INT32_MIN, INT32_MAX, east, 1728}) == "That spot is off the field.");
    CHECK(drop_at({0, 0}, -1) == "Drag to give the ball a direction.");
    CHECK(drop_at({0, 0}, 65536) == "Drag to give the ball a direction.");
    CHECK(send(1, {0, 0, east, 1729}) == "That drop is dated in the future.");
    CHECK(send(1, {0, 0, east}) == "A drop needs a spot, a direction and a moment.");
    CHECK(send(1, {0, 0, east, 1728, 0}) == "A drop needs a spot, a direction and a moment.");
    CHECK(match->command(1, {2, {0, 0, east, 1728}}).value_or("") == "Near-miss has no such command.");
    CHECK(view() == before);

    SUBCASE("just clear of a ball") {
        CHECK(drop_at({406, 120.0625}) == "");
    }
    SUBCASE("the first cell") {
        CHECK(drop_at({0, 0}) == "");
    }
    SUBCASE("the last cell and heading") {
        CHECK(drop_at({959.9375, 539.9375}, 65535) == "");
    }
    CHECK(drop_at({700, 300}) == "It is not your turn.");
    CHECK(balls().size() == 2);
}

TEST_CASE_FIXTURE(Party, "a ball blocks a spot across a corner") {
    take_turn({649, 535});
    CHECK(drop_at({5, 5}) == "Another ball is on that spot.");
}

TEST_CASE("a drop is launched from the moment that it names, up to 500 ms ago and within its turn") {
    const auto launched_ago = [](int ticks_into_turn, Cell moments_ago) {
        Party party;
        party.take_safe_turns(1);
        party.play(ticks_into_turn);
        CHECK(party.drop_at({100, 300}, east, moments_ago) == "");
        return party.now() - party.balls().back().since;
    };
    CHECK(launched_ago(60, 0) == 0);
    CHECK(launched_ago(60, 479) == 479);
    CHECK(launched_ago(60, 480) == 480);
    CHECK(launched_ago(60, 481) == 480);
    CHECK(launched_ago(60, INT32_MAX) == 480);
    CHECK(launched_ago(10, 159) == 159);
    CHECK(launched_ago(10, 161) == 160);
}

TEST_CASE_FIXTURE(Party, "a late drop is judged on the field as it was") {
    take_turn({100, 100});
    // The ball goes from x = 406 to 457.
    play(18);
    CHECK(drop_at({406, 100}, east, 288) == "Another ball is on that spot.");
    CHECK(drop_at({457, 100}) == "Another ball is on that spot.");
    SUBCASE("its window began then") {
        CHECK(drop_at({457, 100}, east, 288) == "");
        play(89);
        CHECK(round().stage == Stage::window);
        play();
        CHECK(round().turn == 2);
    }
    SUBCASE("a contact that it has had since then counts") {
        CHECK(drop_at({460, 100}, west, 288) == "");
        play();
        CHECK(losers() == std::vector{1});
        CHECK(now() == 1728 + 96);
    }
}

TEST_CASE("after 20 s a ball is dropped for a player, on either field") {
    for (const char* field : {"live", "frozen"}) {
        Party party(field, {person(1), person(2)});
        party.take_safe_turns(1);
        CHECK(party.round().seconds_left == 20);
        party.play(1199);
        CHECK(party.round().seconds_left == 1);
        CHECK(party.balls().size() == 1);
        party.play();
        CHECK(party.balls().at(1).seat == 1);
        CHECK_FALSE(party.is_bots(1));
    }
}

TEST_CASE("standing up and sitting down again does not stall a turn") {
    Party party("frozen", {person(1), person(2)});
    for (int half_second = 0; half_second < 41 && party.balls().empty(); ++half_second) {
        party.match->change_seat(0, bot());
        party.match->change_seat(0, person(1));
        party.play(30);
    }
    CHECK(party.balls().size() == 1);
}

TEST_CASE("there is no limit while all the people are at one computer and in touch") {
    Party party("live", {person(1, 0), person(1, 1), bot()});
    party.play(3600);
    CHECK(party.round().seconds_left == 0);
    CHECK(party.balls().empty());
    SUBCASE("someone joins from elsewhere") {
        party.match->change_seat(2, person(2));
    }
    SUBCASE("the player loses touch") {
        party.match->change_seat(0, person(1, 0, SeatSetup::Use::held));
    }
    party.play(1199);
    CHECK(party.balls().empty());
    party.play();
    CHECK(party.balls().size() == 1);
}

TEST_CASE_FIXTURE(Party, "a leaver's balls fly on, and a bot takes their turns after thinking for 1 s") {
    take_safe_turns(3);
    const std::vector<BallRow> before = balls();
    match->change_seat(0, bot());
    CHECK(is_bots(0));
    CHECK(drop_at({500, 400}) == "It is not your turn.");
    play(59);
    CHECK(balls() == before);
    play();
    CHECK(balls().at(3).seat == 0);
}

TEST_CASE("a newcomer plays at once, unless the seat already has a ball in flight") {
    Party party("frozen", {bot(), person(1), bot()});
    party.play(60 + window_ticks);
    party.match->change_seat(0, person(2));
    party.match->change_seat(2, person(3));
    party.match->change_seat(3, person(4));
    CHECK(party.is_bots(0));
    CHECK_FALSE(party.is_bots(2));
    CHECK_FALSE(party.is_bots(3));
}

TEST_CASE_FIXTURE(Party, "a player who loses touch and returns keeps their seat and their turn") {
    take_safe_turns(3);
    match->change_seat(0, person(1, 0, SeatSetup::Use::held));
    play(600);
    match->change_seat(0, person(1, 0));
    CHECK(drop_at({500, 400}) == "");
}

TEST_CASE_FIXTURE(Party, "everyone sees the aim of the player whose turn it is, until the drop") {
    inputs[1] = {.aim = Aim::pointer, .point = {1, 2}};
    play();
    CHECK(view().rows<AimRow>().empty());
    inputs[0] = {.held = line_button, .aim = Aim::pointer, .aim_angle = pi / 2, .point = {300, 9999}};
    play();
    const auto aim = view().only<AimRow>();
    CHECK(std::array{aim.x, aim.y, aim.heading, aim.has_line} == std::array{300, 540, 1024, 1});
    CHECK(drop_at({300, 200}) == "");
    play();
    CHECK(view().rows<AimRow>().empty());
}

}  // namespace
}  // namespace periapsis::near_miss
