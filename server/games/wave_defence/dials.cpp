#include "server/games/wave_defence/dials.h"

#include <fmt/format.h>

namespace periapsis::wave_defence {

void Dials::list_arrays(std::vector<Dial>& dials) {
    const auto add = [&dials](std::string_view owner, const char* name, double& value, double low,
                              double high, const char* help, int flags = Dial::plain) {
        dials.push_back({fmt::format("{}_{}", owner, name), &value, low, high, help, flags});
    };
    constexpr std::array difficulties{"normal", "easy", "hard"};
    for (std::size_t level = 0; level < difficulties.size(); ++level) {
        add(difficulties[level], "health", health[level], 1, 100, "A drone's health at this difficulty",
            whole);
        add(difficulties[level], "pace", pace[level], 0.1, 5,
            "Multiplies robots' speed and fire rate at this difficulty");
    }
    constexpr std::array noise_help{"How far a drone at top speed is heard, in the open",
                                    "How far a shot is heard", "How far a bullet that hits a wall is heard",
                                    "How far a robot's destruction is heard"};
    for (std::size_t kind = 0; kind < noise_kind_count; ++kind)
        add(noise_names[kind], "earshot", earshot[kind], 0, 6000, noise_help[kind]);
    for (std::size_t kind = 0; kind < robot_kind_count; ++kind) {
        RobotDials& robot = robots[kind];
        const std::string_view name = robot_names[kind];
        add(name, "health", robot.health, 0.1, 100000, "This robot's health");
        add(name, "speed", robot.speed, 10, 1000, "Its speed in the first wave, units/s");
        add(name, "radius", robot.radius, 4, max_body_radius, "Its radius", shared);
        add(name, "points", robot.points, 0, 10000, "The points for destroying it", whole);
        if (robot.from_wave == 0) continue;
        add(name, "from_wave", robot.from_wave, 1, 1000, "The first wave that has it", whole);
        add(name, "weight", robot.weight, 0, 100, "How common it is, relative to the others");
    }
}

}  // namespace periapsis::wave_defence
