// How a drone moves, aims, fires, is hurt, and takes power-ups.
#pragma once

#include "server/games/wave_defence/run.h"

namespace periapsis::wave_defence {

// The angle that leads a moving robot. A shot at a circling shooter's current position would always miss.
double aim_to_hit(const Run& run, const Drone& drone, const Robot& robot);
double top_speed(const Run& run, const Seat& seat);

void move_drone(const Run& run, Seat& seat, Vec2 move);
// Does nothing outside a maze, or while the boost is recharging.
void boost_drone(Run& run, int number);
void aim_drone(const Run& run, Drone& drone, const Input& input);
void fire_gun(Run& run, int number, const Input& input);
// Does nothing to a drone that is protected or shielded.
void hurt_drone(Run& run, int number, int damage = 1);
void run_pickups(Run& run);

}  // namespace periapsis::wave_defence
