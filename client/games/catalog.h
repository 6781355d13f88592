// The games that this client can draw.
#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "client/games/list.h"
#include "client/games/scene.h"

namespace periapsis {

// What a room counts for each seat, from match to match.
enum class TallyKind { wins, losses, none };

struct Lesson {
    const char* title;
    const char* text;
    // Draws the illustration, centred on the origin, within 268 by 200.
    void (*draw)(Canvas& canvas, double time_s);
};

struct ClientGame {
    std::string_view id;
    std::string title;
    std::string motto;
    // The rules in two lines.
    std::string summary;
    std::string score_heading = "Score";
    TallyKind tally = TallyKind::wins;
    // If set, the people at one computer share one set of controls, so any number of them can play.
    bool takes_turns = false;
    // If set, the field leaves the page's sides free for notes. Otherwise they go at the foot.
    bool has_margins = false;
    std::vector<Lesson> lessons;
    // Keys of the game's own, which the player can rebind. Two games may list the same one.
    std::vector<Shortcut> shortcuts;
    // The one among them that toggles SceneFrame::shows_insight.
    std::optional<Shortcut> insight_shortcut;
    // Turns a Summary::best_key into the words that follow "Your best".
    std::string (*describe_best)(const std::string& key) = [](const std::string&) { return std::string(); };
    Hints (*hints)(const Keys& keys, int player, int players);

    // Draws a seat's icon, in the lobby and the results.
    void (*draw_token)(Canvas& canvas, Vec2 centre, int side, Colour colour);
    std::unique_ptr<Scene> (*make_scene)(const SharedDials& dials);
};

// Each game defines client_game() in its scene.cpp, and may define lessons() in its lessons.cpp.
#define PERIAPSIS_DECLARE(game)    \
    namespace game {               \
    ClientGame client_game();      \
    std::vector<Lesson> lessons(); \
    }
PERIAPSIS_FOR_EACH_GAME(PERIAPSIS_DECLARE)
#undef PERIAPSIS_DECLARE

const std::vector<ClientGame>& client_games();
// The shortcuts of all the games.
std::vector<Shortcut> game_shortcuts();
// Null if there is none.
const ClientGame* find_client_game(std::string_view id);
// Returns the id, or throws a Refusal that lists the games.
std::string parse_game(std::string_view typed);

// This release lacks the match's game, or has different tables for it. The text is for the player.
class CannotShowMatch : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws a CannotShowMatch.
std::unique_ptr<Scene> make_scene(const MatchInfo& match);

// Whether the player has just pressed the key that shows or hides what the bots of this game are planning.
bool toggles_insight(const Keys& keys, std::string_view game_id);

}  // namespace periapsis
