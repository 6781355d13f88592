#include "tests/world/rush.h"

#include "tests/world/insist.h"

namespace periapsis {

Rush::Rush(World& world, int rooms) : world_(world) {
    pb::Enter way = to_create("toy");
    pb::Setting& colour = *way.mutable_create()->add_options();
    colour.set_key("colour");
    colour.set_value("gold");
    for (int room = 0; room < rooms; ++room) owners.emplace_back(&world.connect())->session->enter(way);
    const auto is_in = [](const Client* owner) { return owner->is_in(pb::LOBBY); };
    insist(world.run_until(10s, [&] { return std::ranges::all_of(owners, is_in); }), "a rush gets its rooms");
}

void Rush::press_for(Duration length) {
    for (const TimePoint end = world_.now + length; world_.now < end; world_.run_for(1s)) {
        for (Client* owner : owners) {
            if (owner->is_in(pb::LOBBY)) owner->session->request(start_request());
        }
    }
}

int Rush::playing() const {
    return static_cast<int>(
        std::ranges::count_if(owners, [](const Client* owner) { return !owner->is_in(pb::LOBBY); }));
}

double Rush::ticks_per_s(Duration length) {
    std::map<Playback*, Tick> before;
    for (Client* owner : owners) {
        if (Playback* playback = owner->session->playback()) before[playback] = playback->newest_tick();
    }
    insist(!before.empty(), "some of a rush plays");
    press_for(length);
    double slowest = ticks_per_second;
    for (Client* owner : owners) {
        const auto found = before.find(owner->session->playback());
        if (found != before.end())
            slowest = std::min(slowest, (static_cast<double>(found->first->newest_tick()) - found->second) /
                                            to_seconds(length));
    }
    return slowest;
}

}  // namespace periapsis
