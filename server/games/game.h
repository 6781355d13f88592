// A game as data, so that the lobby, the config file and the simulator can offer it without knowing it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/view/view.h"
#include "server/games/match.h"

namespace periapsis {

struct Choice {
    std::string value;
    std::string label;
    // It is the choice before it, with the advisor added. The owner can switch between the two in a match.
    bool is_advised = false;
};

struct NumberRange {
    double low = 0;
    double high = 0;
    bool is_refilled = false;
};

struct OptionInfo {
    std::string key;
    std::string label;
    // The first is the default.
    std::vector<Choice> choices;

    // If it has one, any number in it is allowed, and the choices are only what the lobby offers.
    std::optional<NumberRange> range;
    // periapsis-sim's, where a room's default is only there for people's sake.
    std::optional<std::string> sim_default;
    bool changes_in_match = false;

    // The rest is for a seat's options.
    // It only matters while the room has this key and value.
    std::optional<std::pair<std::string, std::string>> only_with;
    // A bot's own name decides it.
    bool people_only = false;
    // Its choices are the sides, in order. The default goes round them, seat by seat.
    bool is_side = false;
};

struct GameInfo {
    std::string id;
    std::string title;
    int min_seats = 1;
    int max_seats = 1;
    // Bots fill open seats until this many play.
    int usual_seats = periapsis::max_seats;
    std::vector<OptionInfo> options;
    std::vector<OptionInfo> seat_options;
    // The first fills empty seats.
    std::vector<Choice> bots;
    Schema schema;
    // Roughly what a match with these options will cost the server, where an arena of four is 1.
    double (*relative_cost)(const Options&) = [](const Options&) { return 1.0; };
};

// A figure of the rules that an operator may change.
struct Dial {
    enum Flag { plain = 0, whole = 1, shared = 2 };

    std::string name;
    double* value = nullptr;
    double low = 0;
    double high = 0;
    std::string help;
    int flags = plain;
};

class Game {
public:
    virtual ~Game() = default;

    virtual const GameInfo& info() const = 0;
    // Settings write through these at start-up, before any match.
    virtual const std::vector<Dial>& dials() const = 0;
    // The match must not outlive the game.
    virtual std::unique_ptr<Match> start(const MatchSetup& setup) const = 0;
};

SharedDials shared_dials(const Game& game);

Options default_options(const std::vector<OptionInfo>& declared, int seat = 0);

bool is_advised(const GameInfo& game, const Options& options);
// Whether the two values differ only in the advisor.
bool only_switches_advisor(const OptionInfo& option, std::string_view from, std::string_view to);

// Both take any letter case, and throw a Refusal that lists what is allowed.
void set_option(const std::vector<OptionInfo>& declared, Options& options, std::string_view key,
                std::string_view value);
const Choice& find_bot(const GameInfo& game, std::string_view name);

}  // namespace periapsis
