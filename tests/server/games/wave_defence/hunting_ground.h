// A fight with tactical robots that never ends, on walls that the test chooses.
#pragma once

#include "server/games/wave_defence/robot_ai.h"
#include "tests/server/games/wave_defence/yard.h"

namespace periapsis::wave_defence {

struct HuntingGround : Yard {
    // A wall from top to bottom, at x 1000-1050, with the drone 100 to the left of it.
    static std::vector<Wall> divided() { return {{20, 0, 1, 24}}; }

    explicit HuntingGround(std::vector<Wall> walls = {}, int people = 1, glm::ivec2 tiles = {36, 24})
        : Yard(with_options(setup_for(people), "waves", "tactical")) {
        map = Map(tiles, std::move(walls), {});
        set_map(run, map);
        run.sent = 0;
        run.wave_size = 1;
    }

    explicit HuntingGround(std::uint64_t maze_seed)
        : HuntingGround(make_maze(maze_seed).map.walls(), 1, {77, 77}) {
        drone().position = map.size() / 2.0;
    }

    // Its mind is there after the next tick.
    Mind& mind(int index = 0) { return run.ai.minds.at(index); }
    const std::optional<Contact>& contact(int index = 0) { return mind(index).knowledge.contacts[0]; }
    Manoeuvre doing(int index = 0) { return mind(index).plan.kind; }

    // As if by radio.
    void tell_all(Vec2 position, Vec2 velocity = {}) {
        for (Mind& one : run.ai.minds) learn(one.knowledge, {0, position, velocity, run.ai.clock, nobody});
    }

    // No robot can find it again.
    void blind_robots() { dials.sight_range = dials.overhead_sight = 0; }

    int count_events(EventKind kind) const {
        return static_cast<int>(std::ranges::count(run.events, static_cast<Cell>(kind), &Event::kind));
    }
};

}  // namespace periapsis::wave_defence
