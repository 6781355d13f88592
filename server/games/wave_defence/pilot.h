// The bot that flies a drone. It goes by what is on its screen, and gives the inputs that a person could.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Null if there is none.
const Robot* nearest_in_sight(const Run& run, const Drone& drone);
// What the advisor may choose among.
std::vector<Errand> list_errands(const Run& run, const Seat& seat);

// For a living drone. Changes nothing but the seat's own plans and the generator.
Input pilot_input(Run& run, int number);
// A player's held controls take over their own channels of it: moving, aiming and firing.
Input overridden(Input pilots, const Input& players);
// An index into the offer.
int pilot_choice(const Run& run, const Record& record, const Offer& offer);

}  // namespace periapsis::wave_defence
