// How one game is drawn. A scene lasts for a match, and keeps that match's effects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/net/playback.h"
#include "client/ui/keys.h"
#include "client/ui/widgets.h"

namespace periapsis {

struct SeatLabel {
    std::string name;
    bool is_person = false;
    bool is_away = false;
    // Only for a seat that is played at this computer.
    std::optional<ControlNames> controls;
};

struct SceneFrame {
    const Picture& picture;
    // One for each possible seat.
    std::vector<SeatLabel> seats;
    // A menu or a banner lies over the middle of the page.
    bool is_covered = false;

    // Takes any number, since it comes from the network.
    const SeatLabel& seat(Cell number) const {
        return seats[static_cast<std::size_t>(number) % seats.size()];
    }
};

class Scene {
public:
    virtual ~Scene() = default;
    virtual void draw(const Ui& ui, const SceneFrame& frame) = 0;
};

}  // namespace periapsis
