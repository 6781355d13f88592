#include "server/tools/recording.h"

#include <fmt/format.h>

#include <fstream>

#include "common/replay/writer.h"

namespace periapsis {

void record_match(const Game& game, SimPlan plan, const std::filesystem::path& path,
                  const std::function<void(const SimPlan&)>& play) {
    ReplayHeader header{.match = {1, game.info().id, game.info().schema, shared_dials(game)}};
    for (const std::string& bot : plan.bots)
        header.roster.seats.push_back({find_bot(game.info(), bot).label});
    ReplayWriter writer(header);
    plan.watch = [&](Tick tick, const View& view, const std::vector<Event>& events) {
        writer.add({tick, view, events, header.roster});
    };
    play(plan);
    writer.flush();
    if (std::ofstream file(path, std::ios::binary); !(file << writer.take_bytes() << std::flush))
        throw std::runtime_error(fmt::format("cannot write {}", path.string()));
}

}  // namespace periapsis
