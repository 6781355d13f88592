// Writes a replay of a real match in which a hostile server has changed some of every view.
#include <fstream>

#include "common/base/random.h"
#include "common/os/program.h"
#include "common/replay/writer.h"
#include "server/games/catalog.h"
#include "server/tools/simulate.h"

namespace periapsis {
namespace {

Cell odd_value(Random& random) {
    constexpr std::array extremes{0, -1, 7, 8, 255, 100'000, INT32_MAX, INT32_MIN, INT32_MAX - 1};
    return random.chance(0.3) ? random.below(20) - 2 : extremes.at(random.below(extremes.size()));
}

void garble(View& view, Random& random) {
    const double share = random.between(0, 0.3);
    for (Table& table : view.tables) {
        if (random.chance(0.05)) table.cells.clear();
        for (int more = random.chance(0.2) ? random.below(20) : 0; more > 0; --more) {
            const Cell id = table.cells.empty() ? 0 : table.row(table.size() - 1)[0] + 1;
            table.cells.push_back(more == 1 && random.chance(0.3) ? INT32_MAX : id);
            table.cells.resize(table.cells.size() + table.width - 1, 1);
        }
        for (std::size_t at = 0; at < table.cells.size(); ++at) {
            if (at % table.width != 0 && random.chance(share)) table.cells[at] = odd_value(random);
        }
    }
}

void write_garbled(const Game& game, std::uint64_t seed, const std::string& path) {
    Random random(seed);
    ReplayHeader header{
        {1, game.info().id, game.info().schema, shared_dials(game)}, 0, {{{"Ada", true}, {"Bo"}}, {0}}};
    for (auto& [name, value] : header.match.dials) {
        if (seed % 2 == 0 && random.chance(0.4)) value = std::clamp<double>(odd_value(random), -1e6, 1e6);
    }
    ReplayWriter writer(header);
    const std::string bot = game.info().bots.front().value;
    Tick written = 0;
    simulate(game, {.bots = {bot, bot},
                    .matches = 1,
                    .seed = seed,
                    .watch = [&](Tick tick, const View& view, const std::vector<Event>& events) {
                        if (tick % 3 != 0 || written >= 60 * ticks_per_second) return;
                        ReplayFrame frame{++written, view, {}, header.roster};
                        garble(frame.view, random);
                        for (std::size_t more = events.size() + 2; more > 0; --more)
                            frame.events.push_back({written, random.below(16) - 1, odd_value(random),
                                                    odd_value(random), odd_value(random), odd_value(random)});
                        writer.add(frame);
                    }});
    writer.flush();
    std::ofstream(path, std::ios::binary) << writer.take_bytes();
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program("garble", "Writes a replay with odd values in it.", "  garble near-miss 1 odd.replay");
    std::string game;
    std::int64_t seed = 0;
    std::string path;
    program.add({"game", "GAME", "The game", true}, game);
    program.add({"seed", "SEED", "An even one changes the dials too", true}, seed, 0, 1'000'000);
    program.add({"file", "FILE", "The replay to write", true}, path);
    return program.run(argc, argv, [&] { write_garbled(find_game(all_games(), game), seed, path); });
}
