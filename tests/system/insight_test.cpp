// Who is sent what the robots think.
#include <doctest/doctest.h>

#include "common/games/wave_defence.h"
#include "tests/world/world.h"

namespace periapsis::wave_defence {
namespace {

TEST_CASE("robots' minds go only to solo players and spectators, and only while they ask") {
    World world;
    Client& owner = *world.gather("wave-defence", 0)[0];
    REQUIRE(world.ask(owner, option_request("robots", "tactical")) == "");
    world.set_dial("wave-defence", "chaser_speed", 40);
    Client& spectator = world.enter(to_join(owner.code(), true));
    world.start_playing(owner);
    const auto minds_for = [](const Client& client) { return client.picture.view.rows<MindRow>().size(); };
    REQUIRE(world.run_until(60s, [&] { return owner.picture.view.rows<RobotRow>().size() >= 4; }));
    world.run_for(2s);
    CHECK(minds_for(owner) == 0);
    CHECK(minds_for(spectator) == 0);

    owner.session->inputs().ask_for_insight(true);
    world.run_for(500ms);
    CHECK(minds_for(owner) > 0);
    CHECK(minds_for(spectator) == 0);

    spectator.session->inputs().ask_for_insight(true);
    world.enter(to_join(owner.code()));
    world.run_for(500ms);
    CHECK(minds_for(owner) == 0);
    CHECK(minds_for(spectator) > 0);

    spectator.session->inputs().ask_for_insight(false);
    world.run_for(500ms);
    CHECK(minds_for(spectator) == 0);
}

}  // namespace
}  // namespace periapsis::wave_defence
