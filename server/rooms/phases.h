// A room's cycle of phases: lobby, pre-roll, playing, results, lobby.
#pragma once

#include <span>

#include "server/rooms/room.h"

namespace periapsis {

constexpr Tick preroll_ticks = 3 * ticks_per_second;
constexpr Duration results_period = 15s;
// Once half of a public room is ready, the rest have this long before the match starts.
constexpr Duration stragglers_period = 5s;

// Throws a Refusal during a drain, or if the server is too busy for a match costlier than the last.
void start_match(Room& room);
// With the seats that the saved match had. Throws if the checkpoint does not fit.
void resume_match(Room& room, const Checkpoint& checkpoint);
// A running match is abandoned, with no result.
void return_to_lobby(Room& room, TimePoint now);

// Whether the room needs ticks. A match whose people have all dropped waits for them.
bool is_running(const Room& room);
void run_tick(Room& room, std::span<const Input> inputs_by_seat, std::vector<Event>& events, TimePoint now);

// Starts a public room that is ready, ends the results, and lets an unused booking lapse.
void watch_phase(Room& room, TimePoint now);

}  // namespace periapsis
