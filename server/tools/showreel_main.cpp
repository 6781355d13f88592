// The build runs this, to record the match that plays behind the game's menu.
#include "common/os/files.h"
#include "common/os/program.h"
#include "server/games/catalog.h"
#include "server/tools/recording.h"

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program("record_showreel", "Records the match behind the menu.",
                    "  record_showreel showreel.replay");
    std::string file;
    program.add({"file", "FILE", "The replay to write", true}, file);
    return program.run(argc, argv, [&file] {
        const Catalog catalog = all_games();
        const Game& game = find_game(catalog, "black-hole");
        record_match(game,
                     {.bots = {"level3", "level3", "level3-gun", "level3"},
                      .options = {{"meteors", "high"}, {"sudden_death", "30"}}},
                     path_from_utf8(file), [&game](const SimPlan& plan) { simulate(game, plan); });
    });
}
