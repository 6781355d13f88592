#include "server/games/wave_defence/game.h"

#include <functional>

#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {
namespace {

// One drone in a fight, with one of everything around it.
struct HashedRun : Yard {
    HashedRun() : Yard(with_options(setup_for(1), "waves", "tactical")) {
        add(RobotKind::shooter, {300, 0});
        run.bullets.emplace_back();
        run.bolts.emplace_back();
        run.pickups.emplace_back();
        run.wreckage.emplace_back();
        run.ai.minds.emplace_back().candidates.emplace_back();
    }

    bool notices(const std::function<void(Run&)>& change) const {
        Run changed = run;
        change(changed);
        return hash_of(changed) != hash_of(run);
    }
};

TEST_CASE_FIXTURE(HashedRun, "a run's hash changes with health, a shot, a pick-up or a mind") {
    CHECK(notices([](Run& other) { --other.seats[0].record.health; }));
    CHECK(notices([](Run& other) { ++other.seats[0].record.upgrades[0]; }));
    CHECK(notices([](Run& other) { other.robots[0].health -= 0.5; }));
    CHECK(notices([](Run& other) { other.bullets[0].damage = 2; }));
    CHECK(notices([](Run& other) { other.bullets.clear(); }));
    CHECK(notices([](Run& other) { other.bolts[0].flight.speed = 2; }));
    CHECK(notices([](Run& other) { other.pickups[0].power = Power::shield; }));
    CHECK(notices([](Run& other) { other.wreckage[0].position.x = 2; }));
    CHECK(notices([](Run& other) { other.ai.minds[0].role = Role::lead; }));
    CHECK(notices([](Run& other) { other.ai.minds[0].knowledge.contacts[0].emplace(); }));
    CHECK(notices([](Run& other) { other.ai.minds[0].candidates[0].score = 2; }));
    CHECK(notices([](Run& other) { other.ai.minds[0].plan.route = Route({Vec2(1, 2)}); }));
}

TEST_CASE_FIXTURE(HashedRun, "a run's hash covers only the seats in play") {
    for (const int seat : {0, seat_count - 1}) {
        CAPTURE(seat);
        const bool is_in_play = seat == 0;
        CHECK(notices([seat](Run& other) { other.seats[seat].drone.aim = 2; }) == is_in_play);
        CHECK(notices([seat](Run& other) { other.records_at_wave_start[seat].score = 2; }) == is_in_play);
        CHECK(notices([seat](Run& other) { other.ai.leases[seat].until = 2; }) == is_in_play);
    }
}

}  // namespace
}  // namespace periapsis::wave_defence
