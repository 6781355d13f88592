#include "server/directory/placement.h"

#include <algorithm>

namespace periapsis {

std::size_t Placement::choose(const PlaceRequest& ask, TimePoint now) {
    constexpr Duration journey_limit = 5s;
    for (Burden& shard : shards_) {
        while (!shard.expected.empty() && now >= shard.expected.front().until) shard.expected.pop_front();
    }
    const std::string quick_game = ask.kind == PlaceRequest::Kind::quick ? ask.game : "";
    Burden& here = shards_.at(ask.ticket.shard);
    if (ask.was_redirected) {
        const auto awaited = std::ranges::find(here.expected, quick_game, &Expected::quick_game);
        if (awaited != here.expected.end()) here.expected.erase(awaited);
        if (!here.is_overloaded) return ask.ticket.shard;
    } else if (!quick_game.empty()) {
        for (std::size_t shard = 0; shard < shards_.size(); ++shard) {
            for (Expected& room : shards_[shard].expected) {
                if (room.quick_game != quick_game || room.free_seats == 0) continue;
                --room.free_seats;
                return shard;
            }
        }
    }

    const auto best = std::ranges::min_element(shards_, {}, [&here](const Burden& shard) {
        return std::tuple(shard.is_overloaded, shard.rooms + std::ssize(shard.expected), &shard != &here);
    });
    if (best->is_overloaded || &*best == &here) return ask.ticket.shard;
    best->expected.push_back({now + journey_limit, quick_game, ask.seats - 1});
    return best - shards_.begin();
}

}  // namespace periapsis
