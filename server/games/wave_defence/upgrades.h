// What a drone can gain between waves.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// How often one drone can take it.
int max_level(Upgrade upgrade);
int max_health(const Run& run, const Record& record);

// Three different ones that would each do something for the seat.
Offer make_offer(Run& run, const Record& record);
void apply_upgrade(const Run& run, Record& record, Upgrade upgrade);

}  // namespace periapsis::wave_defence
