#include "server/shard/consultation.h"

#include <fmt/format.h>

#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {

void Consultation::notice_change(const Room& room, ShardQueues& queues) {
    if (!room.limits->has_advisor) return;
    const bool consults =
        room.phase == Phase::playing && is_running(room) && is_advised(room.game->info(), room.options);
    if (const std::uint32_t match = consults ? room.match_number : 0; match != match_) {
        if (std::exchange(match_, match) != 0) queues.to_advisor.send(AdviceCancel{room.code});
        ++epoch_;
        waits_for_turn_ = false;
    }
}

void Consultation::watch(const Room& room, ShardQueues& queues) {
    notice_change(room, queues);
    if (match_ == 0 || waits_for_turn_ || !room.match->has_question()) return;
    waits_for_turn_ = true;
    queues.to_advisor.send(AdviceWanted{room.code, match_});
}

void Consultation::close(const Room& room, ShardQueues& queues) const {
    if (epoch_ > 0) queues.to_advisor.send(AdviceCancel{room.code, true});
}

AdviceRequest Consultation::take_turn(Room& room) {
    AdviceRequest asked{.code = room.code,
                        .epoch = epoch_,
                        .tick = room.tick,
                        .payer = member_of(room, room.owner).credentials.ip};
    if (std::exchange(waits_for_turn_, false)) asked.question = room.match->take_question();
    return asked;
}

AdviceResult Consultation::take_advice(Room& room, const AdviceReply& advised) const {
    if (advised.epoch != epoch_) return {room.code, advised.id, Verdict::other_run};
    return {room.code, advised.id, offer_advice(*room.match, advised.advice, room.tick),
            fmt::format("{}: {}", advised.seat >= 0 ? name_of(room, advised.seat) : advised.unit_name,
                        advised.choice)};
}

}  // namespace periapsis
