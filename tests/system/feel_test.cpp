// How late and how smooth the picture is on each kind of link, by the fake clock.
#include <doctest/doctest.h>

#include "tests/world/toy_game.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

struct Felt {
    double delay_ms = 0;
    double smooth_share = 0;
    double snapshots_per_s = 0;
};

Felt feel(World& world, Swarm& swarm, Duration length) {
    const Measures& measures = swarm.tally().measures = {};
    const double ticks_before = world.metric("ticks_total");
    world.run_for(length);
    // Nothing is sent between matches, so time is counted in the ticks of rooms, each of four players.
    const double player_s = 4 * (world.metric("ticks_total") - ticks_before) * to_seconds(tick_period);
    REQUIRE(measures.live_frames > 0);
    const double delay_ms = input_delay_ms(measures, 0.5);
    REQUIRE(delay_ms > 0);
    return {delay_ms, static_cast<double>(measures.smooth_frames) / static_cast<double>(measures.live_frames),
            static_cast<double>(measures.snapshots) / player_s};
}

TEST_CASE("in every game, the picture is as prompt and as smooth as promised for the link") {
    struct Promise {
        Impairment link;
        double beyond_round_trip_ms;
        double smooth_share;
    };
    for (const Promise& promise :
         {Promise{{0, 20ms}, 40, 0.999}, {{0.05, 40ms, 15ms}, 75, 0.995}, {{0.1, 100ms, 30ms}, 120, 0.99}}) {
        for (const std::string& game : scripted_games()) {
            INFO(game, " at ", promise.link.delay / 1ms, " ms");
            World world;
            Swarm& swarm =
                world.launch_swarm({.games = {game}, .rooms = 2, .players = 4, .impairment = promise.link});
            world.run_for(10s);
            const Felt felt = feel(world, swarm, 30s);
            CHECK(felt.delay_ms <= 2000 * to_seconds(promise.link.delay) + promise.beyond_round_trip_ms);
            CHECK(felt.smooth_share >= promise.smooth_share);
            CHECK(felt.snapshots_per_s > 59 * (1 - promise.link.loss) - 1);
        }
    }
}

TEST_CASE("a client comes to send each input just before its tick") {
    InputTiming timing;
    // It starts out 11 ms early, and the server sees a wait only to a quarter of a tick.
    Duration early = 11ms;
    for (std::uint32_t input = 1; input < 200; ++input)
        early -= timing.adjust(input, early / (tick_period / 4) * (tick_period / 4), input + 3);
    CHECK(early >= 0ms);
    CHECK(early < tick_period / 4);
}

TEST_CASE("after a stall of 2 s, the picture is back to its usual delay within a second") {
    World world;
    world.impairment = {.delay = 20ms, .jitter = 5ms};
    Client& player = *world.gather("toy", 0)[0];
    world.run_for(1s);
    world.start_playing(player);
    const auto inputs_unseen = [&] {
        double sum = 0;
        for (int frame = 0; frame < 12; ++frame) {
            world.run_for(tick_period);
            sum += player.session->inputs().number() - player.picture.applied_input;
        }
        return sum / 12;
    };
    world.run_for(5s);
    const double usual = inputs_unseen();

    SUBCASE("of the server") {
        world.is_stalled = true;
        world.run_for(2s);
        world.is_stalled = false;
    }
    SUBCASE("of a link that drops everything") {
        player.line.cut_until = world.now + 2s;
        world.run_for(2s);
    }
    SUBCASE("of a link that holds everything back") {
        for (const TimePoint end = world.now + 2s; world.now < end; world.run_for(2ms))
            player.line.impairment.delay = end - world.now + 20ms;
        player.line.impairment.delay = 20ms;
    }
    world.run_for(800ms);
    CHECK(inputs_unseen() <= usual + 1);
    CHECK(player.picture.is_smooth);
}

TEST_CASE("a link that is too narrow gets fewer snapshots, and no growing queue") {
    for (const double bytes_per_s : {1500, 3000}) {
        CAPTURE(bytes_per_s);
        World world;
        world.set_dial("black-hole", "wins", 99);
        Swarm& swarm = world.launch_swarm({.games = {"black-hole"},
                                           .players = 4,
                                           .impairment = {.delay = 20ms, .bytes_per_s = bytes_per_s}});
        world.run_for(20s);
        for (int minute = 0; minute < 3; ++minute) {
            const Felt felt = feel(world, swarm, 1min);
            CHECK(felt.snapshots_per_s < bytes_per_s / 70);
            CHECK(felt.snapshots_per_s > bytes_per_s / 200);
            // Unchecked, the queue would grow by a second or more each second.
            CHECK(felt.delay_ms < 700);
        }
        CHECK(swarm.tally().resumed == 0);
    }
}

TEST_CASE("nor does a queue grow in wave defence, whose snapshots swell as they wait") {
    for (const double bytes_per_s : {3000, 6000}) {
        CAPTURE(bytes_per_s);
        World world;
        Swarm& swarm = world.launch_swarm({.games = {"wave-defence"},
                                           .rooms = 3,
                                           .players = 4,
                                           .impairment = {.delay = 20ms, .bytes_per_s = bytes_per_s}});
        world.run_for(5s);
        for (int period = 0; period < 4; ++period) {
            const Felt felt = feel(world, swarm, 30s);
            CHECK(felt.delay_ms < 800);
            CHECK(input_delay_ms(swarm.tally().measures, 0.99) < 2500);
        }
        CHECK(swarm.tally().resumed == 0);
    }
}

TEST_CASE("a link that has only become longer gets all its snapshots again") {
    World world;
    Client& player = *world.gather("toy", 0)[0];
    world.start_playing(player);
    player.line.impairment.delay = 150ms;
    world.run_for(5s);
    const std::uint64_t before = player.session->snapshots_decoded();
    world.run_for(2s);
    CHECK(player.session->snapshots_decoded() - before >= 119);
}

TEST_CASE("a delay that drifts between 20 and 220 ms costs few snapshots") {
    for (const std::string& game : scripted_games()) {
        for (const Duration period : {2s, 5s, 10s, 30s}) {
            INFO(game, " every ", (period / 1s), " s");
            World world;
            Swarm& swarm =
                world.launch_swarm({.games = {game},
                                    .players = 4,
                                    .impairment = {.delay = 20ms, .drift = 200ms, .drift_period = period}});
            CHECK(feel(world, swarm, 30s).snapshots_per_s >= 50);
        }
    }
}

TEST_CASE("so does one that jumps between them") {
    for (const Duration step : {1000ms, 2500ms, 5000ms}) {
        CAPTURE(to_seconds(step));
        World world;
        world.set_dial("black-hole", "wins", 99);
        Client& player = world.enter(to_create("black-hole"));
        world.start_playing(player);
        const std::uint64_t before = player.session->snapshots_decoded();
        for (int steps = 0; steps < 30s / step; ++steps) {
            player.line.impairment.delay = steps % 2 == 0 ? 220ms : 20ms;
            world.run_for(step);
        }
        CHECK(player.session->snapshots_decoded() - before >= 30 * 50);
    }
}

TEST_CASE("a link that is narrow as well as drifting is still paced") {
    World world;
    world.set_dial("black-hole", "wins", 99);
    Swarm& swarm = world.launch_swarm({.games = {"black-hole"},
                                       .players = 4,
                                       .impairment = {.delay = 20ms, .bytes_per_s = 3000, .drift = 200ms}});
    world.run_for(20s);
    for (int minute = 0; minute < 2; ++minute) {
        const Felt felt = feel(world, swarm, 1min);
        CHECK(felt.snapshots_per_s > 10);
        CHECK(felt.delay_ms < 1000);
    }
}

TEST_CASE("a link that becomes narrow is paced, although it carried everything before") {
    for (const double bytes_per_s : {3000, 4500}) {
        CAPTURE(bytes_per_s);
        World world;
        world.set_dial("black-hole", "wins", 99);
        Client& player = world.enter(to_create("black-hole"));
        world.start_playing(player);
        world.run_for(10s);
        player.line.impairment = {.delay = 20ms, .bytes_per_s = bytes_per_s};
        world.run_for(15s);
        double inputs_unseen = 0;
        for (int frame = 0; frame < 10 * ticks_per_second; ++frame, world.run_for(tick_period))
            inputs_unseen += player.session->inputs().number() - player.picture.applied_input;
        CHECK(inputs_unseen / (10 * ticks_per_second) * tick_s < 0.7);
        CHECK(player.session->resumes() == 0);
    }
}

}  // namespace
}  // namespace periapsis
