// How one game is drawn. A scene lasts for a match, and keeps that match's effects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/gui/touch_controls.h"
#include "client/gui/ui.h"
#include "client/input/keys.h"
#include "client/net/playback.h"

namespace periapsis {

struct SeatLabel {
    std::string name;
    bool is_person = false;
    bool is_away = false;
    int losses = 0;
    // Only for a seat that is played at this computer.
    std::optional<ControlNames> controls;
};

struct SceneFrame {
    const Picture& picture;
    // One for each possible seat.
    std::vector<SeatLabel> seats;
    // A menu or a banner lies over the middle of the page.
    bool is_covered = false;

    // In the order of the people at this computer.
    std::vector<int> my_seats;
    bool is_owner = false;
    // Then no one has any controls to be told of.
    bool is_replay = false;
    // The viewer has asked what the game's bots think.
    bool shows_insight = false;

    bool is_flown_here(Cell number) const { return !is_replay && std::ranges::count(my_seats, number) > 0; }
    // Takes any number, since it comes from the network.
    const SeatLabel& seat(Cell number) const {
        return seats[static_cast<std::size_t>(number) % seats.size()];
    }
};

enum class Next { nothing, rematch, lobby };

// What the people at this computer did in one frame.
struct Doings {
    // One for each of them.
    std::vector<Input> inputs;
    // The buttons that each has switched on. They outlast the scene, into a rematch or past a server's
    // restart.
    std::span<std::uint32_t> latched;
    std::vector<std::pair<int, Command>> commands;
    // A room option, and its new value.
    std::optional<std::pair<std::string, std::string>> option;
    Next next = Next::nothing;
};

// A game's own words for the results.
struct Summary {
    std::string headline;
    std::string line;
    // The match has ended, and only waits to show its results.
    bool is_decided = false;
    std::map<int, std::string> details_by_seat;
    // Which of the player's best scores this may beat, if any.
    std::string best_key;
    int score = 0;
};

class Scene {
public:
    virtual ~Scene() = default;
    virtual void draw(const Ui& ui, const SceneFrame& frame) = 0;
    // After draw(), unless a menu has the controls.
    virtual void control(const Ui& ui, const SceneFrame& /*frame*/, Doings& doings) {
        const auto players = static_cast<int>(doings.inputs.size());
        for (int player = 0; player < players; ++player)
            doings.inputs[player] = ui.keys().input_for(player, players);
        if (players > 0)
            doings.inputs[0] = combined(doings.inputs[0], read_on_screen(ui, OtherHalf::two_buttons));
    }
    // These two are as of the last frame drawn.
    virtual bool plays_itself() const { return false; }
    virtual std::optional<Summary> summary() const { return std::nullopt; }
};

}  // namespace periapsis
