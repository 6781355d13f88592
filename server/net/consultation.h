// A room's side of its dealings with the advisor. The tick never waits for any of it.
#pragma once

#include "server/rooms/mail.h"
#include "server/rooms/room.h"

namespace periapsis {

class Consultation {
public:
    // Withdraws everything if the match has paused, ended or stopped taking advice.
    void notice_change(const Room& room, Post& post);
    // Asks for a turn if the match has a question. Call it many times a second.
    void watch(const Room& room, Post& post);
    void close(const Room& room, Post& post) const;

    Asked take_turn(Room& room);
    Judged take_advice(Room& room, const Advised& advised) const;

private:
    // The match that is consulting, or 0.
    std::uint32_t match_ = 0;
    // Rises whenever that changes, so that an answer from before a pause is known for one.
    std::uint32_t epoch_ = 0;
    bool waits_for_turn_ = false;
};

}  // namespace periapsis
