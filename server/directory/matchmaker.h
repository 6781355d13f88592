// Answers place requests from this server's own rooms, within the server-wide limits.
#pragma once

#include <climits>
#include <string>
#include <vector>

#include "server/base/limits.h"
#include "server/directory/farewells.h"
#include "server/directory/placement.h"

namespace periapsis {

// What a fleet has assigned to this server.
struct FleetSlot {
    std::string code_prefix;
    // As players reach them, by shard. Empty if they are consecutive.
    std::vector<int> ports;
    int max_rooms = INT_MAX;
};

Refusal no_such_room(const std::string& code);

class Matchmaker {
public:
    Matchmaker(const Limits& limits, RoomRegistry& registry, std::size_t shards)
        : limits_(limits), registry_(registry), placement_(shards) {}

    // Throws a Refusal.
    ToShard answer(const PlaceRequest& request, TimePoint now);

    void on_departure(Departure departure) { farewells_.keep(std::move(departure)); }
    void set_overloaded(std::size_t shard, bool is_on) { placement_.set_overloaded(shard, is_on); }
    void stop_opening_rooms() { is_draining_ = true; }
    // In a fleet, no room opens while this is empty, since the server does not know how its codes begin.
    void set_fleet_slot(std::optional<FleetSlot> slot) { fleet_slot_ = std::move(slot); }
    bool takes_rooms() const { return !is_draining_ && !placement_.are_all_overloaded(); }

private:
    void require_space_for(int people) const;
    ToShard reserve(Placed placed);
    Redirect redirect(const PlaceRequest& request, std::size_t shard) const;
    ToShard join(const PlaceRequest& request, const std::string& code);
    ToShard quick_match(const PlaceRequest& request, const QuickMatch& quick, TimePoint now);
    ToShard create(const PlaceRequest& request, bool is_private, TimePoint now);
    ToShard find_seat(const PlaceRequest& request, const ResumeSeat& seat) const;

    const Limits& limits_;
    RoomRegistry& registry_;
    Placement placement_;
    Farewells farewells_;
    std::optional<FleetSlot> fleet_slot_ = FleetSlot();
    bool is_draining_ = false;
};

}  // namespace periapsis
