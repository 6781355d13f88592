// A shard's rooms, by code and by their members' tokens. Every call into a room's game goes through guard().
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <unordered_map>

#include "server/rooms/room.h"

namespace periapsis {

class RoomTable {
public:
    struct Place {
        Room* room = nullptr;
        MemberId member = 0;
    };

    Room& add(Room room);
    void remove(const Room& room) { rooms_.erase(std::string(room.code)); }
    Room* find(const std::string& code);
    bool is_empty() const { return rooms_.empty(); }
    template <typename Visit>
    void for_each(const Visit& visit) {
        for (auto& entry : rooms_) visit(entry.second);
    }

    Place find_token(const std::string& token_hash) const;
    void add_token(const std::string& token_hash, Place place) { by_token_[token_hash] = place; }
    void remove_token(const std::string& token_hash) { by_token_.erase(token_hash); }

    // Runs `action`. If that throws, this room closes and the others play on.
    template <typename Action>
    void guard(Room& room, const Action& action) {
        try {
            action();
        } catch (const std::exception& error) {
            close_after_failure(room, error);
        }
        if (room.outbox.changed || !room.outbox.news.empty()) mark_changed(room);
    }
    // The same for a request, which may be refused: a Refusal passes through, and the room stays open.
    void change(Room& room, const std::function<void()>& action);

    void mark_changed(Room& room) { changed_.push_back(room.code); }
    // The next room that has something to publish, or null.
    Room* take_changed();

    // Both apply to later rooms too.
    void start_draining();
    void set_fully_booked(bool is_on);

private:
    static void close_after_failure(Room& room, const std::exception& error);

    std::unordered_map<std::string, Room> rooms_;
    std::unordered_map<std::string, Place> by_token_;
    // Codes, since a room may be removed while it is listed here.
    std::deque<std::string> changed_;
    bool is_draining_ = false;
    bool is_fully_booked_ = false;
};

}  // namespace periapsis
