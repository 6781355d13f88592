#include "client/net/input_sender.h"

#include "common/link/controls.h"
#include "proto/play.pb.h"

namespace periapsis {

void InputSender::set(int player, const Input& input, TimePoint stale_at) {
    assert(player < max_seats);
    if (player >= std::ssize(players_)) players_.resize(player + 1);
    players_[player] = {input, count_presses(players_[player].press_counters, input.pressed), stale_at};
}

void InputSender::release_stale(TimePoint now) {
    for (Player& player : players_) {
        if (now >= player.stale_at) player.input = {};
    }
}

bool InputSender::give(int player, Command command) {
    if (commands_.size() == max_waiting_commands) return false;
    commands_.emplace_back(player, std::move(command));
    return true;
}

void InputSender::on_answered(std::uint32_t command_number) {
    if (commands_.empty() || command_number != answered_ + 1) return;
    ++answered_;
    commands_.pop_front();
}

void InputSender::write(Tick acked_tick, pb::InputFrame& frame) {
    frame.Clear();
    frame.set_number(++number_);
    frame.set_acked_tick(acked_tick);
    frame.set_wants_insight(wants_insight_);
    for (const Player& player : players_)
        write_controls(player.input, player.press_counters, *frame.add_players());
    if (commands_.empty()) return;

    const auto& [player, command] = commands_.front();
    pb::Command& message = *frame.mutable_command();
    message.set_number(answered_ + 1);
    message.set_player(player);
    message.set_kind(command.kind);
    message.mutable_arguments()->Add(command.arguments.begin(), command.arguments.end());
}

}  // namespace periapsis
