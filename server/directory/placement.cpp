#include "server/directory/placement.h"

#include <tuple>

namespace periapsis {

std::size_t Placement::choose(const PlaceRequest& request, const RoomRegistry& registry, TimePoint now) {
    constexpr Duration redirect_time = 5s;
    for (ShardLoad& shard : shards_) shard.expected.expire(now);

    const RoomSummary room = expected_room(request);
    const std::size_t here = request.ticket.shard;
    if (request.was_redirected) {
        shards_.at(here).expected.remove(room);
        if (!shards_[here].is_overloaded) return here;
    } else if (room.is_open) {
        for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
            if (shards_[shard].expected.take_seat(room.game, [](const RoomSummary&) { return true; }) !=
                nullptr)
                return shard;
        }
    }

    const auto rank = [&](std::size_t shard) {
        return std::tuple(shards_[shard].is_overloaded,
                          registry.rooms_on(shard) + shards_[shard].expected.size(), shard != here);
    };
    std::size_t best = here;
    for (std::size_t shard = 0; shard < shards_.size(); ++shard)
        best = rank(shard) < rank(best) ? shard : best;
    if (shards_[best].is_overloaded || best == here) return here;
    shards_[best].expected.add(room, now + redirect_time);
    return best;
}

}  // namespace periapsis
