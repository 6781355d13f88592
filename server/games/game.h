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
    // This choice is the previous one with the advisor added. The owner can switch between the two in
    // mid-match.
    bool is_advised = false;
};

struct NumberRange {
    double low = 0;
    double high = 0;
    bool is_whole = false;
};

struct OptionInfo {
    std::string key;
    std::string label;
    // The first is the default.
    std::vector<Choice> choices;

    // If set, any number in the range is allowed, and the choices are only what the lobby offers.
    std::optional<NumberRange> range;
    // A different default for periapsis-sim, where a room's default exists only for people, such as a pause.
    std::optional<std::string> sim_default;
    bool changes_in_match = false;

    // The remaining fields apply to seat options. This one hides the option unless the room has this key and
    // value.
    std::optional<std::pair<std::string, std::string>> only_with;
    // Bots do not have this option, since the kind of bot decides it.
    bool people_only = false;
    // The choices are the sides, in order. By default, seats take them in rotation.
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
    // The first bot is the one that fills empty seats.
    std::vector<Choice> bots;
    Schema schema;
    // Roughly what a match with these options will cost the server, where an arena of four is 1.
    double (*relative_cost)(const Options&) = [](const Options&) { return 1.0; };
};

// A number in a game's rules that an operator may change.
struct Dial {
    // `whole` takes only whole numbers. `shared` is sent to clients, which need it to draw or aim.
    enum Flag { plain = 0, whole = 1, shared = 2 };

    std::string name;
    double* value = nullptr;
    double low = 0;
    double high = 0;
    std::string help;
    int flags = plain;
};

// The base of a game's struct of dials. Each member is declared once, with DIAL, and is a plain double.
struct DialSet {
    static constexpr int whole = Dial::whole;
    static constexpr int shared = Dial::shared;

    // A struct that keeps some dials in arrays, which DIAL cannot declare, hides this to list them.
    void list_arrays(std::vector<Dial>& /*dials*/) {}

    double declare(const char* name, double* member, double initial, double low, double high,
                   const char* help, int flags = Dial::plain) const {
        if (registry != nullptr) registry->push_back({name, member, low, high, help, flags});
        return initial;
    }

    // If this is given at construction, each DIAL adds itself to it.
    std::vector<Dial>* registry = nullptr;
};

// DIAL(name, default, low, high, "Help"), and optionally the flags.
#define DIAL(name, ...) double name = declare(#name, &(name), __VA_ARGS__)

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

// These two accept any letter case, and throw a Refusal that lists the valid values.
void set_option(const std::vector<OptionInfo>& declared, Options& options, std::string_view key,
                std::string_view value);
const Choice& find_bot(const GameInfo& game, std::string_view name);

}  // namespace periapsis
