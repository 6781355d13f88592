// A room's round trip: lobby, pre-roll, playing, results, lobby.
#pragma once

#include <span>

#include "server/rooms/room.h"

namespace periapsis {

constexpr Tick preroll_ticks = 3 * ticks_per_second;
constexpr Duration results_period = 15s;
// In a public room where half are ready, the rest have this long.
constexpr Duration stragglers_period = 5s;

// Throws a Refusal while the server drains, or has no time for a match that costs more than the room's last.
void start_match(Room& room);
// With the seats that the saved match had. Throws if the checkpoint does not fit.
void resume_match(Room& room, const Checkpoint& checkpoint);
// A match that is running counts for nothing.
void return_to_lobby(Room& room, TimePoint now);

// Whether it wants a tick. A match whose people have all dropped waits for them.
bool is_running(const Room& room);
void run_tick(Room& room, std::span<const Input> inputs_by_seat, std::vector<Event>& events, TimePoint now);

// Starts a public room that is ready, ends the results, and lets an unused booking lapse.
void watch_phase(Room& room, TimePoint now);

}  // namespace periapsis
