#include "server/directory/room_registry.h"

#include <algorithm>

#include "server/directory/listing.h"

namespace periapsis {

std::vector<const RoomSummary*> RoomRegistry::open_rooms() const {
    std::vector<const RoomSummary*> open;
    for (const auto& [code, entry] : rooms_) {
        if (entry.summary.is_open && entry.summary.people > 0) open.push_back(&entry.summary);
    }
    std::ranges::sort(open, is_more_inviting);
    return open;
}

RoomSummary RoomRegistry::total() const {
    RoomSummary total;
    for (const auto& [code, entry] : rooms_) {
        // Its creator is not in it yet.
        if (entry.summary.people == 0) continue;
        total.humans += entry.summary.humans;
        total.bots += entry.summary.bots;
        total.spectators += entry.summary.spectators;
        total.people += entry.summary.people;
    }
    return total;
}

RoomRegistry::Entry& RoomRegistry::update(const RoomSummary& summary, std::size_t shard) {
    const auto [found, is_new] = rooms_.try_emplace(summary.code, Entry{.shard = shard});
    if (is_new) {
        codes_.reserve(summary.code);
        rooms_by_shard_.resize(std::max(rooms_by_shard_.size(), shard + 1));
        ++rooms_by_shard_[shard];
    }
    Entry& entry = found->second;
    people_ += summary.people - entry.summary.people;
    entry.summary = summary;
    // After a restart, the room counts against the first member to return.
    for (const Person& person : summary.members)
        entry.creator = entry.creator != 0 ? entry.creator : person.ip;
    return entry;
}

void RoomRegistry::remove(const std::string& code, TimePoint now) {
    people_ -= at(code).summary.people;
    --rooms_by_shard_[at(code).shard];
    rooms_.erase(code);
    codes_.release(code, now);
}

}  // namespace periapsis
