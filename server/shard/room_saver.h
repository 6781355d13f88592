// Decides when one room's checkpoint is sent to be written.
#pragma once

#include <string>

#include "server/mail/queues.h"
#include "server/rooms/room.h"

namespace periapsis {

class RoomSaver {
public:
    // For a resumed room, whose file is up to date.
    void assume_saved(const Room& room, TimePoint now);
    void on_change(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory);
    // Saves if the match has moved on to another round, or if a save was deferred.
    void poll(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory);

private:
    void save(const Room& room, TimePoint now, Mailbox<ToDirectory>& directory);

    // What was last sent, and the match's part of it.
    std::string saved_;
    Checkpoint progress_;
    RateLimiter saves_;
    bool is_deferred_ = false;
};

}  // namespace periapsis
