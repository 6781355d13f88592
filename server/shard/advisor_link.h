// One room's exchange of messages with the advisor. The tick never waits for a reply.
#pragma once

#include "server/mail/queues.h"
#include "server/rooms/room.h"

namespace periapsis {

class AdvisorLink {
public:
    // Cancels its requests if the match has paused, ended or stopped taking advice.
    void on_change(const Room& room, ShardQueues& queues);
    // Asks to be polled if the match has a question. Call it many times a second.
    void sweep(const Room& room, ShardQueues& queues);
    void close(const Room& room, ShardQueues& queues) const;

    AdviceRequest answer_poll(Room& room);
    AdviceResult take_advice(Room& room, const AdviceReply& reply) const;

private:
    // The match that takes advice, or 0.
    std::uint32_t match_ = 0;
    // Rises whenever that changes, so that an answer from before a pause is recognised as stale.
    std::uint32_t epoch_ = 0;
    bool awaits_poll_ = false;
};

}  // namespace periapsis
