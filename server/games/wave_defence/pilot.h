// The bot that flies a drone. It uses only what is on its screen, and gives the inputs that a person could.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// Null if no robot is in sight.
const Robot* nearest_in_sight(const Run& run, const Drone& drone);
// The options that the advisor may choose among.
std::vector<Task> list_tasks(const Run& run, const Seat& seat);

// The drone must be alive. Changes nothing but the seat's own plans and the random generator.
Input pilot_input(Run& run, int number);
// Under autoplay, the player's own moving, aiming and firing each override the pilot's, separately.
Input with_override(Input pilots, const Input& players);
// The upgrade that the pilot picks, as an index into the offer.
int pilot_choice(const Run& run, const Record& record, const Offer& offer);

}  // namespace periapsis::wave_defence
