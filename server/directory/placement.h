// Chooses the shard for a new room: of those that are not overloaded, the one with the fewest rooms.
#pragma once

#include <vector>

#include "server/directory/expected_rooms.h"
#include "server/directory/room_registry.h"

namespace periapsis {

class Placement {
public:
    explicit Placement(std::size_t shards) : shards_(shards) {}

    void set_overloaded(std::size_t shard, bool is_on) { shards_.at(shard).is_overloaded = is_on; }
    bool are_all_overloaded() const { return std::ranges::all_of(shards_, &ShardLoad::is_overloaded); }

    // If the choice is not the shard that asks, the room counts there until its client has had time to
    // arrive.
    std::size_t choose(const PlaceRequest& request, const RoomRegistry& registry, TimePoint now);

private:
    struct ShardLoad {
        bool is_overloaded = false;
        ExpectedRooms expected;
    };

    std::vector<ShardLoad> shards_;
};

}  // namespace periapsis
