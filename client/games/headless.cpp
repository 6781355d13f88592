#include "client/games/headless.h"

#include <algorithm>
#include <stdexcept>

namespace periapsis {
namespace {

const HeadlessGame* find_headless_game(std::string_view id) {
    const auto found = std::ranges::find(headless_games(), id, &HeadlessGame::id);
    return found == headless_games().end() ? nullptr : &*found;
}

}  // namespace

const std::vector<HeadlessGame>& headless_games() {
#define PERIAPSIS_ENTRY(game) game::headless_game(),
    static const std::vector<HeadlessGame> games{PERIAPSIS_FOR_EACH_GAME(PERIAPSIS_ENTRY)};
#undef PERIAPSIS_ENTRY
    return games;
}

const std::vector<std::string>& scripted_games() {
    static const std::vector<std::string> games = [] {
        std::vector<std::string> ids(headless_games().size());
        std::ranges::transform(headless_games(), ids.begin(), &HeadlessGame::id);
        return ids;
    }();
    return games;
}

std::unique_ptr<Script> make_script(std::string_view game, std::uint64_t seed) {
    const HeadlessGame* found = find_headless_game(game);
    if (found == nullptr)
        throw std::runtime_error("the swarm has no script for the game " + std::string(game));
    return found->make_script(seed);
}

bool can_read(const MatchInfo& match) {
    const HeadlessGame* game = find_headless_game(match.game);
    return game != nullptr && can_read(game->schema, match.schema);
}

audio::CueFunction find_sound_cues(const MatchInfo& match) {
    return can_read(match) ? find_headless_game(match.game)->sound_cues : nullptr;
}

}  // namespace periapsis
