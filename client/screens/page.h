// A screen that opens over whatever the player was doing, and goes back to it.
#pragma once

#include "client/gui/ui.h"

namespace periapsis {

class Page {
public:
    virtual ~Page() = default;
    // Says whether the player wants to go back.
    virtual bool show(const Ui& ui) = 0;
    // For the window's title bar. A page that changes it gets a fresh keyboard focus, too.
    virtual std::string title() const = 0;
    // Then no key is a shortcut.
    virtual bool takes_every_key() const { return false; }
    // Whether it must keep moving while the window is not in front.
    virtual bool is_playing() const { return false; }
};

}  // namespace periapsis
