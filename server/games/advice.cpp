#include "server/games/advice.h"

#include "server/games/match.h"

namespace periapsis {

Verdict offer_advice(Match& match, const Advice& advice, Tick now) {
    if (now - advice.asked_at > static_cast<Tick>(to_ticks(max_advice_age_s))) return Verdict::too_old;
    if (advice.confidence < least_confidence) return Verdict::unsure;
    return match.take_advice(advice);
}

}  // namespace periapsis
