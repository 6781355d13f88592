// The random actions of --churn: players leave, drop out, change port, remove each other and change the room.
#include <algorithm>

#include "client/net/lobby.h"
#include "client/swarm/player.h"
#include "common/base/errors.h"

namespace periapsis {
namespace {

constexpr double actions_per_s = 0.5;

template <typename List>
const auto& any_of(const List& list, Random& random) {
    return list[random.below(static_cast<int>(list.size()))];
}

// Picks a random request, whatever the sender's role or the room's phase, since refusing is the server's job.
pb::Request any_request(const SessionState& state, const pb::GameInfo& game, Random& random) {
    const pb::RoomState& room = *state.room;
    const int seat = random.below(room.seats_size());
    const auto any_setting = [&random](const auto& options) {
        if (options.empty()) return std::pair<std::string, std::string>();
        const pb::Option& option = any_of(options, random);
        return std::pair(option.key(), any_of(option.choices(), random).value());
    };
    switch (random.below(10)) {
        case 0: return remove_request(any_of(room.members(), random).id());
        case 1: return std::apply(option_request, any_setting(game.options()));
        case 2:
            return std::apply(seat_option_request,
                              std::tuple_cat(std::tuple(seat), any_setting(game.seat_options())));
        case 3:
            return seat_request(seat, random.chance(0.5) ? pb::SEAT_BOT : pb::SEAT_OPEN,
                                any_of(game.bots(), random).value());
        case 4: return ready_request(random.chance(0.5));
        case 5: return players_request(random.below(2));
        case 6: return game_request(any_of(scripted_games(), random));
        case 7: return to_lobby_request();
        default: return start_request();
    }
}

}  // namespace

bool churn(Player& player, TimePoint now) {
    Random& random = player.random();
    Session& session = player.session();
    const SessionState& state = session.state();
    if (player.is_recovering() || !random.chance(actions_per_s * tick_s)) return false;
    const pb::GameInfo* game = find_game(*state.welcome, state.room->game());
    if (game == nullptr) return false;

    switch (random.below(12)) {
        case 0:
        case 1: session.leave(now); break;
        case 2: player.cut_line(random.chance(0.3) ? 10s : from_seconds(random.between(0.2, 10)), now); break;
        case 3: player.change_port(now); break;
        default: session.request(any_request(state, *game, random));
    }
    return true;
}

bool is_caused_by_churn(std::string_view reason) {
    constexpr std::array expected{Reason::left, Reason::removed, Reason::wrong_code, Reason::room_full,
                                  Reason::room_closed};
    return std::ranges::any_of(expected, [reason](Reason one) { return name_of(one) == reason; });
}

}  // namespace periapsis
