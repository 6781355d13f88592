// The match behind the main menu.
#pragma once

#include <memory>

#include "client/gui/ui.h"

namespace periapsis {

// Draws a bot match in the arena behind the main menu, silently and without words, centred on `centre`.
class Showreel {
public:
    Showreel();
    ~Showreel();
    void draw(const Ui& ui, Vec2 centre);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace periapsis
