// The games that this client can draw.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "client/games/scene.h"

namespace periapsis {

// What a room counts for each seat, from match to match.
enum class Running { wins, losses, none };

struct Lesson {
    const char* title;
    const char* text;
    // Round the origin, within 268 by 200.
    void (*draw)(Canvas& canvas, double time_s);
};

struct ClientGame {
    std::string_view id;
    std::string title;
    std::string motto;
    // The rules in two lines.
    std::string summary;
    std::string score_heading = "Score";
    Running tally = Running::wins;
    // Then the people at a computer share one set of controls, and any number of them can play.
    bool takes_turns = false;
    // Its field leaves the sides of the page free, rather than the foot.
    bool has_margins = false;
    std::vector<Lesson> lessons;
    Hints (*hints)(const Keys& keys, int player, int players);
    Schema schema;
    // What stands for a seat in the lobby and the results.
    void (*draw_token)(Canvas& canvas, Vec2 centre, int side, Colour colour);
    std::unique_ptr<Scene> (*make_scene)(const SharedDials& dials);
};

const std::vector<ClientGame>& client_games();
// Null if there is none.
const ClientGame* find_client_game(std::string_view id);
// Gives the id, or throws a Refusal that lists the games.
std::string parse_game(std::string_view typed);

// This release does not know the match's game, or knows it with other tables. Its text is for the player.
class CannotShowMatch : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Throws a CannotShowMatch.
std::unique_ptr<Scene> make_scene(const MatchInfo& match);

}  // namespace periapsis
