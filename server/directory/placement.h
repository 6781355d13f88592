// Chooses the shard for a new room: of those that are not overloaded, the one with the fewest.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "server/mail/queues.h"

namespace periapsis {

class Placement {
public:
    explicit Placement(std::size_t shards) : shards_(shards) {}

    void count_rooms(std::size_t shard, int change) { shards_.at(shard).rooms += change; }
    void set_overloaded(std::size_t shard, bool is_on) { shards_.at(shard).is_overloaded = is_on; }
    bool are_all_overloaded() const { return std::ranges::all_of(shards_, &Burden::is_overloaded); }
    // If that is not the shard that asks, the room counts there until its player has had time to arrive.
    std::size_t choose(const PlaceRequest& ask, TimePoint now);

private:
    struct Expected {
        TimePoint until;
        // Empty unless it is for a quick match, which others can be sent to share.
        std::string quick_game;
        int free_seats = 0;
    };
    struct Burden {
        int rooms = 0;
        bool is_overloaded = false;
        std::deque<Expected> expected;
    };

    std::vector<Burden> shards_;
};

}  // namespace periapsis
