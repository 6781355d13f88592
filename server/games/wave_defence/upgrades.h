// What a drone can gain between waves.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// How many times one drone can take the upgrade.
int max_level(Upgrade upgrade);
int max_health(const Run& run, const Record& record);

// Picks three different upgrades that would each benefit the seat.
Offer make_offer(Run& run, const Record& record);
void apply_upgrade(const Run& run, Record& record, Upgrade upgrade);

}  // namespace periapsis::wave_defence
