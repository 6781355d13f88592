// How one game is drawn. A scene lasts for a match, and keeps that match's effects.
#pragma once

#include <optional>
#include <string>
#include <vector>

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

struct Roster;
// Returns a label for each of the max_seats seats.
std::vector<SeatLabel> labels_of(const Roster& roster, const Keys& keys);

struct SceneFrame {
    const Picture& picture;
    // One for each possible seat.
    std::vector<SeatLabel> seats;
    // A menu or a banner lies over the middle of the page.
    bool is_covered = false;

    // In the order of the people at this computer.
    std::vector<int> my_seats;
    bool is_owner = false;
    // In a replay, no control hints are shown.
    bool is_replay = false;
    // The viewer has asked to see what the game's bots are planning.
    bool shows_insight = false;

    bool is_flown_here(Cell number) const { return !is_replay && std::ranges::count(my_seats, number) > 0; }
    // Accepts any number, since it comes from the network.
    const SeatLabel& seat(Cell number) const {
        return seats[static_cast<std::size_t>(number) % seats.size()];
    }
};

enum class Next { nothing, rematch, lobby };

// What the people at this computer did in one frame.
struct SceneOutput {
    // One for each local player.
    std::vector<Input> inputs;
    // Each player's toggles, such as auto-fire. They outlive the scene, to survive a rematch or restart.
    std::span<std::uint32_t> latched;
    std::vector<std::pair<int, Command>> commands;
    // A room option, and its new value.
    std::optional<std::pair<std::string, std::string>> option;
    Next next = Next::nothing;
};

// The game's own text for the results screen.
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
    // Reads the players' input. Called after draw(), unless a menu is open.
    virtual void control(const Ui& ui, const SceneFrame& frame, SceneOutput& output);
    // Both describe the last frame. A scene that plays itself does not pause when the window loses focus.
    virtual bool plays_itself() const { return false; }
    virtual std::optional<Summary> summary() const { return std::nullopt; }
};

}  // namespace periapsis
