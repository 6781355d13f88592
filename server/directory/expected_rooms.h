// Rooms that clients have been redirected to create, and that do not exist yet. Other quick matches can be
// sent to share them.
#pragma once

#include <algorithm>
#include <deque>

#include "server/directory/listing.h"

namespace periapsis {

class ExpectedRooms {
public:
    void add(RoomSummary room, TimePoint until) { rooms_.push_back({std::move(room), until}); }
    void expire(TimePoint now) {
        std::erase_if(rooms_, [now](const Expected& room) { return room.until <= now; });
    }
    // The client that was sent to create this room has arrived.
    void remove(const RoomSummary& created) {
        const auto found = std::ranges::find_if(rooms_, [&](const Expected& room) {
            return room.is_open == created.is_open && room.game == created.game;
        });
        if (found != rooms_.end()) rooms_.erase(found);
    }

    // Takes a seat in the first suitable room that `accepts` allows. Null if there is none.
    template <typename Accepts>
    const RoomSummary* take_seat(const std::string& game, const Accepts& accepts) {
        for (Expected& room : rooms_) {
            if (!suits_quick_match(room, game) || !accepts(room)) continue;
            --room.free_seats;
            return &room;
        }
        return nullptr;
    }
    int size() const { return static_cast<int>(rooms_.size()); }

private:
    struct Expected : RoomSummary {
        TimePoint until;
    };

    std::deque<Expected> rooms_;
};

}  // namespace periapsis
