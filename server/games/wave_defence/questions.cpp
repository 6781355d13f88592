#include "server/games/wave_defence/advice.h"

#include <fmt/format.h>

#include "server/games/advice_json.h"
#include "server/games/wave_defence/upgrades.h"

namespace periapsis::wave_defence {
namespace {

namespace json = boost::json;

constexpr std::string_view robot_instructions =
    "You direct one robot, \"self\", in a top-down fight against drones. Choose the manoeuvre that most "
    "helps the robots to destroy them. Places are [x, y], velocities are per second, and walls are [left, "
    "top, right, bottom]; walls stop sight and shots. The state is all that this robot knows. A sighting is "
    "less sure the older it is, and a sound is only a rough hint. Drones are faster than robots, so close "
    "in from a side that allies do not cover, and split up to search. A robot that is withdrawing must "
    "retreat, regroup or ambush. Keep the current manoeuvre unless another is clearly better. local_score "
    "is a simple planner's opinion.";

constexpr std::string_view pilot_instructions =
    "You fly a drone, \"self\", in a top-down fight against robots. Choose where it goes for the next few "
    "seconds; it aims, fires and dodges shots by itself. Places are [x, y], velocities are per second, and "
    "walls are [left, top, right, bottom]; walls stop sight and shots. Each hit costs health, and so does "
    "touching a robot. Staying alive comes first: keep out of corners, and do not be surrounded. If there "
    "are beacons, the aim is to stop at each red one until it is blue; otherwise it is to destroy every "
    "robot.";

// A question lists only this many of each kind of thing, nearest first.
constexpr std::size_t max_listed = 12;

template <typename Item, typename Place, typename Describe>
json::array nearest(std::vector<Item> items, Vec2 from, Place place, Describe describe) {
    std::ranges::stable_sort(items, {},
                             [&](const Item& item) { return distance(from, std::invoke(place, item)); });
    json::array list;
    for (const Item& item : std::span(items).first(std::min(items.size(), max_listed)))
        list.push_back(describe(item));
    return list;
}

json::array walls_near(const Map& map, Vec2 from) {
    return nearest(
        map.walls(), from, [from](const Wall& wall) { return glm::clamp(from, wall.low(), wall.high()); },
        [](const Wall& wall) {
            return json::array{std::lrint(wall.low().x), std::lrint(wall.low().y), std::lrint(wall.high().x),
                               std::lrint(wall.high().y)};
        });
}

template <typename Names, typename Kind>
std::string_view name_in(const Names& names, Kind kind) {
    return names.at(static_cast<std::size_t>(kind));
}

json::array sightings_of(const Mind& mind, Tick now) {
    json::array list;
    for (const std::optional<Contact>& contact : mind.knowledge.contacts) {
        if (!contact || contact->is_down) continue;
        list.push_back(json::object{{"at", json_pair(contact->position)},
                                    {"velocity", json_pair(contact->velocity)},
                                    {"age_s", seconds_of(now - contact->seen_at)},
                                    {"in_sight", mind.knowledge.sees(*contact)},
                                    {"by_radio", contact->source != mind.id}});
    }
    return list;
}

json::array sounds_of(const Mind& mind, Tick now) {
    json::array list;
    for (const std::optional<Sound>& sound : mind.knowledge.sounds) {
        if (!sound || sound->is_friendly) continue;
        list.push_back(json::object{{"kind", name_in(noise_names, sound->kind)},
                                    {"roughly_at", json_pair(sound->place)},
                                    {"age_s", seconds_of(now - sound->heard_at)}});
    }
    return list;
}

Question::Option option_for(const Candidate& candidate) {
    json::array route;
    const std::span<const Vec2> places = candidate.route.ahead();
    for (const Vec2 place : places.first(std::min(places.size() - 1, max_listed)))
        route.push_back(json_pair(place));
    const std::string_view name = name_in(manoeuvre_names, candidate.kind);
    return {std::string(name), to_json(json::object{{"manoeuvre", name},
                                                    {"goal", json_pair(candidate.route.goal())},
                                                    {"by_way_of", std::move(route)},
                                                    {"travel", std::lrint(candidate.facts.travel)},
                                                    {"goal_to_target", std::lrint(candidate.facts.gap)},
                                                    {"hidden_from_target", candidate.facts.is_hidden},
                                                    {"allies_near_goal", candidate.facts.support},
                                                    {"local_score", std::lrint(candidate.score)},
                                                    {"current", candidate.is_current}})};
}

}  // namespace

Question robot_question(const Map& map, const Self& self, const Mind& mind, std::span<const Ally> allies,
                        Tick now) {
    const auto describe = [](const Ally& ally) {
        return json::object{{"kind", name_in(robot_names, ally.kind)},
                            {"at", json_pair(ally.position)},
                            {"doing", name_in(manoeuvre_names, ally.doing)},
                            {"goal", json_pair(ally.goal)}};
    };
    const json::object state{{"self", json::object{{"kind", name_in(robot_names, self.kind)},
                                                   {"at", json_pair(self.position)},
                                                   {"speed", std::lrint(self.speed)},
                                                   {"health_percent", std::lrint(100 * self.health_share)},
                                                   {"state", name_in(alert_names, mind.plan_inputs.alert)},
                                                   {"role", name_in(role_names, mind.role)}}},
                             {"sightings", sightings_of(mind, now)},
                             {"sounds", sounds_of(mind, now)},
                             {"allies", nearest(std::vector(allies.begin(), allies.end()), self.position,
                                                &Ally::position, describe)},
                             {"walls", walls_near(map, self.position)}};
    Question question{.topic = {mind.id, mind.revision},
                      .unit_name = fmt::format("{} {}", name_in(robot_names, self.kind), mind.id),
                      .instructions = robot_instructions,
                      .state = to_json(state)};
    for (const Candidate& candidate : mind.candidates) question.options.push_back(option_for(candidate));
    return question;
}

Question pilot_question(const Run& run, const Seat& seat) {
    const Drone& drone = seat.drone;
    const auto on_screen = [&drone]<typename Item>(std::vector<Item> items) {
        std::erase_if(items,
                      [&drone](const Item& item) { return !is_on_screen(drone.position, item.position); });
        return items;
    };
    const auto describe_robot = [](const Robot& robot) {
        return json::object{{"kind", name_in(robot_names, robot.kind)},
                            {"at", json_pair(robot.position)},
                            {"velocity", json_pair(robot.velocity)}};
    };
    const auto describe_wreck = [](const Wreck& piece) {
        return json::object{{"at", json_pair(piece.position)}, {"velocity", json_pair(piece.velocity)}};
    };
    const auto describe_beacon = [](const Beacon& beacon) {
        return json::object{{"at", json_pair(beacon.position)}, {"colour", beacon.is_blue ? "blue" : "red"}};
    };
    const json::object state{
        {"self", json::object{{"at", json_pair(drone.position)},
                              {"velocity", json_pair(drone.velocity)},
                              {"health", seat.record.health},
                              {"full_health", max_health(run, seat.record)}}},
        {"robots", nearest(on_screen(run.robots), drone.position, &Robot::position, describe_robot)},
        {"wreckage", nearest(on_screen(run.wreckage), drone.position, &Wreck::position, describe_wreck)},
        {"beacons", nearest(run.mission.beacons, drone.position, &Beacon::position, describe_beacon)},
        {"size", json_pair(run.map->size())},
        {"walls", walls_near(*run.map, drone.position)}};
    Question question{.unit_name = "pilot", .instructions = pilot_instructions, .state = to_json(state)};
    for (const Task& task : seat.pilot.tasks) {
        json::object facts{{"errand", task.name}};
        if (task.goal) facts["goal"] = json_pair(*task.goal);
        question.options.push_back({std::string(task.name), to_json(facts)});
    }
    return question;
}

}  // namespace periapsis::wave_defence
