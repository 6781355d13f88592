// The parts of each game that need no window: its swarm script and its sound cues.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/audio/director.h"
#include "client/games/list.h"
#include "client/net/playback.h"
#include "common/base/input.h"

namespace periapsis {

// How a swarm player plays one game, from nothing but its picture. This base class stands idle.
class Script {
public:
    virtual ~Script() = default;

    virtual std::map<std::string, std::string> seat_options(int /*seat*/) const { return {}; }
    // Called once a tick.
    virtual Input act(const Picture& /*picture*/, int /*seat*/) { return {}; }
    // Called after act(), but not for a second after a command, so that the picture shows its result.
    virtual std::optional<Command> command(const Picture& /*picture*/, int /*seat*/) { return std::nullopt; }
    // Whether the game is in play, rather than in a countdown or between rounds.
    virtual bool is_live(const Picture& /*picture*/) const { return true; }
    virtual bool ends_round(const Event& /*event*/) const { return false; }
    // The seat that won, if the event ends a round with one winner.
    virtual std::optional<int> winner_in(const Event& /*event*/) const { return std::nullopt; }
};

struct HeadlessGame {
    std::string_view id;
    Schema schema;
    std::unique_ptr<Script> (*make_script)(std::uint64_t seed) = [](std::uint64_t) {
        return std::make_unique<Script>();
    };
    // Null for a silent game.
    audio::CueFunction sound_cues = nullptr;
};

// Each game defines this in its script.cpp.
#define PERIAPSIS_DECLARE(game)   \
    namespace game {              \
    HeadlessGame headless_game(); \
    }
PERIAPSIS_FOR_EACH_GAME(PERIAPSIS_DECLARE)
#undef PERIAPSIS_DECLARE

const std::vector<HeadlessGame>& headless_games();
// The ids of headless_games().
const std::vector<std::string>& scripted_games();
// Throws if there is no such game.
std::unique_ptr<Script> make_script(std::string_view game, std::uint64_t seed);

// Whether this release has the match's game, with tables that do not conflict with the match's.
bool can_read(const MatchInfo& match);
// Null if the match cannot be read, or its game is silent.
audio::CueFunction find_sound_cues(const MatchInfo& match);

}  // namespace periapsis
