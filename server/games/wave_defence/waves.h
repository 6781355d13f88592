// The course of a run: waves, the choice after each, who is in it, and its end.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Clears the arena, revives fallen drones, and lets newcomers in.
void begin_wave(Run& run, int wave);
// For a restored run whose `wave` was already won. The fallen stay down, and no one has an offer yet.
void resume_choosing(Run& run, int wave);
void step(Run& run, std::span<const Input> inputs_by_seat);

void change_seat(Run& run, int number, const SeatSetup& setup);
// Returns the reason if the upgrade cannot be taken.
std::optional<std::string> choose_upgrade(Run& run, int number, int wave, int index);
void set_autoplay(Run& run, int number, bool is_on);
// The ticks until undecided players get their first offer automatically; 0 while there is no limit.
int choosing_ticks_left(const Run& run);

}  // namespace periapsis::wave_defence
