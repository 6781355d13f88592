// Every room on the server, as its shard last reported it, and the codes in use.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/directory/codes.h"
#include "server/mail/queues.h"

namespace periapsis {

class RoomRegistry {
public:
    struct Entry {
        RoomSummary summary;
        Ip creator = 0;
        std::size_t shard = 0;
        RoomPreview preview;
    };

    const std::map<std::string, Entry>& rooms() const { return rooms_; }
    Entry& at(const std::string& code) { return rooms_.at(code); }
    // Public and unlocked, in the order of the list.
    std::vector<const RoomSummary*> open_rooms() const;
    // The counts of all rooms, added up.
    RoomSummary total() const;
    // Those in rooms, and those with a reservation.
    int people() const { return people_; }
    int rooms_on(std::size_t shard) const {
        return shard < rooms_by_shard_.size() ? rooms_by_shard_[shard] : 0;
    }

    Codes& codes() { return codes_; }
    // A negative count releases them.
    void reserve_people(int count) { people_ += count; }
    // Adds the room if it is new.
    Entry& update(const RoomSummary& summary, std::size_t shard);
    void remove(const std::string& code, TimePoint now);

private:
    std::map<std::string, Entry> rooms_;
    std::vector<int> rooms_by_shard_;
    Codes codes_;
    int people_ = 0;
};

}  // namespace periapsis
