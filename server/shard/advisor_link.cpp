#include "server/shard/advisor_link.h"

#include <fmt/format.h>

#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {

void AdvisorLink::on_change(const Room& room, ShardQueues& queues) {
    if (!room.limits->has_advisor) return;
    const bool takes_advice =
        room.phase == Phase::playing && is_running(room) && is_advised(room.game->info(), room.options);
    if (const std::uint32_t match = takes_advice ? room.match_number : 0; match != match_) {
        if (std::exchange(match_, match) != 0) queues.to_advisor.send(AdviceCancel{room.code});
        ++epoch_;
        awaits_poll_ = false;
    }
}

void AdvisorLink::sweep(const Room& room, ShardQueues& queues) {
    on_change(room, queues);
    if (match_ == 0 || awaits_poll_ || !room.match->has_question()) return;
    awaits_poll_ = true;
    queues.to_advisor.send(AdviceWanted{room.code, match_});
}

void AdvisorLink::close(const Room& room, ShardQueues& queues) const {
    if (epoch_ > 0) queues.to_advisor.send(AdviceCancel{room.code, true});
}

AdviceRequest AdvisorLink::answer_poll(Room& room) {
    AdviceRequest request{.code = room.code,
                          .epoch = epoch_,
                          .tick = room.tick,
                          .payer = member_of(room, room.owner).credentials.ip};
    if (std::exchange(awaits_poll_, false)) request.question = room.match->take_question();
    return request;
}

AdviceResult AdvisorLink::take_advice(Room& room, const AdviceReply& reply) const {
    if (reply.epoch != epoch_) return {room.code, reply.id, Verdict::other_run};
    return {
        room.code, reply.id, offer_advice(*room.match, reply.advice, room.tick),
        fmt::format("{}: {}", reply.seat >= 0 ? name_of(room, reply.seat) : reply.unit_name, reply.choice)};
}

}  // namespace periapsis
