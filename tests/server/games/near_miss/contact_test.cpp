// The contact solver, against a stepper that knows nothing of it, and the rounds that bots play on it.
#include "server/games/near_miss/contact.h"

#include <doctest/doctest.h>

#include "server/games/near_miss/game.h"
#include "tests/support/matches.h"

namespace periapsis::near_miss {
namespace {

// The stepper is bare numbers, with its own wrapping, so that it cannot share a mistake with the solver.
struct Plain {
    double x = 0;
    double y = 0;
    double x_per_s = 0;
    double y_per_s = 0;
};

void advance(Plain& ball, double seconds) {
    ball.x += ball.x_per_s * seconds;
    ball.y += ball.y_per_s * seconds;
    while (ball.x < 0) ball.x += 960;
    while (ball.x >= 960) ball.x -= 960;
    while (ball.y < 0) ball.y += 540;
    while (ball.y >= 540) ball.y -= 540;
}

double squared_distance(const Plain& a, const Plain& b) {
    double x = a.x > b.x ? a.x - b.x : b.x - a.x;
    double y = a.y > b.y ? a.y - b.y : b.y - a.y;
    if (x > 480) x = 960 - x;
    if (y > 270) y = 540 - y;
    return x * x + y * y;
}

constexpr double never = -1;
constexpr double slice_s = 0.001;

double stepped(Plain a, Plain b, int slices) {
    for (int slice = 0; slice <= slices; ++slice) {
        if (squared_distance(a, b) <= 20 * 20) return slice * slice_s;
        advance(a, slice_s);
        advance(b, slice_s);
    }
    return never;
}

double solved(const Plain& a, const Plain& b, double horizon_s) {
    return first_contact({b.x - a.x, b.y - a.y}, {b.x_per_s - a.x_per_s, b.y_per_s - a.y_per_s}, 20,
                         {960, 540}, horizon_s)
        .value_or(never);
}

Plain any_ball(Random& random, double speed = 170) {
    const double angle = random.between(0, 2 * std::numbers::pi);
    return {random.between(0, 960), random.between(0, 540), speed * std::cos(angle), speed * std::sin(angle)};
}

// Gives how many of the pairs met.
int compare_with_stepper(int pairs, int horizon_s) {
    Random random(horizon_s);
    int contacts = 0;
    for (int pair = 0; pair < pairs; ++pair) {
        CAPTURE(pair);
        const Plain a = any_ball(random);
        const Plain b = any_ball(random);
        const double by_steps = stepped(a, b, horizon_s * 1000);
        const double by_solver = solved(a, b, horizon_s);
        REQUIRE((by_solver == never) == (by_steps == never));
        REQUIRE(by_solver <= by_steps);
        REQUIRE(by_solver > by_steps - slice_s);
        contacts += by_steps == never ? 0 : 1;
    }
    return contacts;
}

TEST_CASE("the solver agrees with a plain stepper on 2,500 random pairs") {
    const int contacts = compare_with_stepper(2500, 10);
    CHECK(contacts > 250);
    CHECK(contacts < 2250);
}

TEST_CASE("the solver agrees with the stepper 400 s ahead, by when almost every pair has met") {
    CHECK(compare_with_stepper(150, 400) > 125);
}

TEST_CASE("400 of 400 pairs that close at 3,000 px/s are caught within the tick in which they cross") {
    Random random(3);
    int caught = 0;
    for (int pair = 0; pair < 400; ++pair) {
        const Plain a = any_ball(random, 1500);
        // Apart at both ends of the tick, in which they cover 50 px.
        const double gap = random.between(21, 29);
        Plain b = a;
        advance(b, gap / 1500);
        b.x_per_s = -a.x_per_s;
        b.y_per_s = -a.y_per_s;
        caught += std::abs(solved(a, b, 1.0 / 60) - (gap - 20) / 3000) < 1e-9 ? 1 : 0;
    }
    CHECK(caught == 400);
}

TEST_CASE("parallel balls never meet, however close") {
    CHECK(solved({100, 100, 150, 80}, {120.001, 100, 150, 80}, 1e9) == never);
    CHECK(solved({100, 100, 150, 80}, {119.999, 100, 150, 80}, 1e9) == 0);
}

TEST_CASE("balls that pass 19.999 px apart touch, and at 20.001 px they never do") {
    CHECK(solved({100, 100, 170, 0}, {440, 119.999, -170, 0}, 1000) == doctest::Approx(1).epsilon(0.001));
    CHECK(solved({100, 100, 170, 0}, {440, 120.001, -170, 0}, 1000) == never);
}

TEST_CASE("a contact is found across either edge and across a corner") {
    CHECK(solved({940, 100, 100, 0}, {20, 100, -100, 0}, 1) == doctest::Approx(0.1));
    CHECK(solved({100, 20, 0, -100}, {100, 520, 0, 100}, 1) == doctest::Approx(0.1));
    CHECK(solved({945, 520, 30, 40}, {15, 20, -30, -40}, 1) == doctest::Approx(0.3));
    CHECK(solved({955, 535, 0, 0}, {5, 5, 0, 0}, 1) == 0);
}

TEST_CASE("balls that fly apart meet on the far side, if the look-ahead reaches it") {
    CHECK(solved({100, 100, -100, 0}, {140, 100, 100, 0}, 4.501) == doctest::Approx(4.5));
    CHECK(solved({100, 100, -100, 0}, {140, 100, 100, 0}, 4.499) == never);
}

Plain plain_at(const BallRow& row, double moment) {
    const double angle = row.heading * 2 * std::numbers::pi / 65536;
    Plain ball{row.x / 16.0, row.y / 16.0, 170 * std::cos(angle), 170 * std::sin(angle)};
    advance(ball, (moment - row.since) / 960);
    return ball;
}

TEST_CASE("a round ends with its pair 20 px apart to four decimals, and no other pair closer") {
    const Dials dials;
    const std::array<Input, seat_count> inputs{};
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const SeatSetup bot{.use = SeatSetup::Use::bot, .bot = seed % 3 == 0 ? "glancing" : "random"};
        Round round = start(
            dials,
            {.seed = seed,
             .options = {{"field", seed % 2 == 0 ? "live" : "frozen"}, {"think", "1"}, {"aim_error", "3"}},
             .seats = std::vector(seat_count, bot)});
        while (!round.has_ended()) step(round, inputs);
        REQUIRE(round.stage == Stage::contact);
        const Contact contact = round.contact.value();
        std::vector<Plain> balls;
        for (const BallRow& row : round.balls) balls.push_back(plain_at(row, contact.moment));
        CHECK(std::abs(std::sqrt(squared_distance(balls[contact.earlier], balls[contact.later])) - 20) <
              5e-5);
        double closest = 1e9;
        for (std::size_t later = 0; later < balls.size(); ++later) {
            for (std::size_t earlier = 0; earlier < later; ++earlier)
                closest = std::min(closest, squared_distance(balls[earlier], balls[later]));
        }
        CHECK(std::sqrt(closest) > 20 - 5e-5);
    }
}

void check_band(const std::string& bot, const std::map<std::string, std::string>& options,
                const std::string& name, double low, double high) {
    const SimTotals totals =
        simulate(*make_game(), {.bots = std::vector(4, bot), .options = options, .matches = 1000});
    const double average = average_of(figure_in(totals, name));
    CAPTURE(bot);
    CHECK(average >= low);
    CHECK(average <= high);
}

TEST_CASE("over 1,000 rounds, bots that think through more drops place more balls") {
    check_band("random", {}, "mean_balls", 5.5, 6.1);
    check_band("glancing", {}, "mean_balls", 15.2, 15.8);
    check_band("reading", {}, "mean_balls", 20.8, 21.5);
}

TEST_CASE("over 1,000 rounds, taking time costs balls on a live field and none on a frozen one") {
    check_band("glancing", {{"think", "2"}}, "mean_balls", 11.1, 11.6);
    check_band("glancing", {{"think", "5"}}, "mean_balls", 8.6, 9.1);
    for (const char* think : {"0", "2", "5"})
        check_band("glancing", {{"field", "frozen"}, {"think", think}}, "mean_balls", 15.2, 15.8);
}

TEST_CASE("over 1,000 rounds, copycats fill the board only if their aim is true") {
    check_band("copycat", {{"aim_error", "0"}}, "filled_share", 1, 1);
    check_band("copycat", {{"aim_error", "1"}}, "filled_share", 0.46, 0.61);
    check_band("copycat", {{"aim_error", "3"}}, "filled_share", 0.09, 0.20);
    check_band("copycat", {{"aim_error", "8"}}, "filled_share", 0, 0.019);
    check_band("copycat", {{"aim_error", "20"}}, "filled_share", 0, 0.019);
}

}  // namespace
}  // namespace periapsis::near_miss
