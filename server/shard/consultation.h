// A room's side of its dealings with the advisor. The tick never waits for any of it.
#pragma once

#include "server/mail/queues.h"
#include "server/rooms/room.h"

namespace periapsis {

class Consultation {
public:
    // Withdraws everything if the match has paused, ended or stopped taking advice.
    void notice_change(const Room& room, ShardQueues& queues);
    // Asks for a turn if the match has a question. Call it many times a second.
    void watch(const Room& room, ShardQueues& queues);
    void close(const Room& room, ShardQueues& queues) const;

    AdviceRequest take_turn(Room& room);
    AdviceResult take_advice(Room& room, const AdviceReply& advised) const;

private:
    // The match that is consulting, or 0.
    std::uint32_t match_ = 0;
    // Rises whenever that changes, so that an answer from before a pause is known for one.
    std::uint32_t epoch_ = 0;
    bool waits_for_turn_ = false;
};

}  // namespace periapsis
