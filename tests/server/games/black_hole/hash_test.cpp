#include "server/games/black_hole/game.h"

#include <functional>

#include "tests/server/games/black_hole/field.h"

namespace periapsis::black_hole {
namespace {

TEST_CASE("an arena's hash covers projectiles, bots' plans, and only the seats in play") {
    const Field field(setup_for({"level1", "level2"}));
    const auto notices = [&field](const std::function<void(Arena&)>& change) {
        Arena changed = field.arena;
        change(changed);
        return hash_of(changed) != hash_of(field.arena);
    };
    CHECK(notices([](Arena& arena) { arena.bullets.emplace_back(); }));
    CHECK(notices([](Arena& arena) { arena.bombs.emplace_back(); }));
    CHECK(notices([](Arena& arena) { arena.meteors.emplace_back(); }));
    for (const int seat : {1, 2}) {
        CAPTURE(seat);
        const bool is_in_play = seat == 1;
        CHECK(notices([seat](Arena& arena) { arena.seats[seat].ship.bot.foe = 0; }) == is_in_play);
        CHECK(notices([seat](Arena& arena) { ++arena.scores[seat]; }) == is_in_play);
    }
}

}  // namespace
}  // namespace periapsis::black_hole
