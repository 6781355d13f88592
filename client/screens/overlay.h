// The ping, and the overlay of connection and frame statistics.
#pragma once

#include "client/gui/ui.h"
#include "client/net/playback.h"

namespace periapsis {

// Smoothed over the last frames.
struct FrameCost {
    double period_s = 0;
    // The time spent in our own code, excluding the graphics driver.
    double own_s = 0;
    int draw_calls = 0;
};

// The ping, and a warning while the link is poor.
void draw_ping(const Ui& ui, Vec2 right, const LinkQuality& link);
void draw_overlay(const Ui& ui, const std::optional<LinkQuality>& link, const FrameCost& cost);

}  // namespace periapsis
