#include "server/replication/input_buffer.h"

#include "common/link/controls.h"
#include "proto/play.pb.h"

namespace periapsis {

bool InputBuffer::store(const pb::InputFrame& frame, TimePoint now) {
    const pb::Command& command = frame.command();
    if (frame.players_size() > max_seats || command.arguments_size() > max_command_arguments ||
        command.player() >= max_seats) {
        return false;
    }
    if (frame.number() <= number_) return true;
    number_ = frame.number();
    arrived_at_ = now;
    wants_insight_ = frame.wants_insight();

    for (int index = 0; index < frame.players_size(); ++index) {
        Player& player = players_[index];
        Input input = read_controls(frame.players(index), player.press_counters);
        input.pressed |= player.input.pressed;
        if (input != player.input) active_at_ = now;
        player.input = input;
    }
    if (command.number() > last_command_ && !command_) {
        last_command_ = command.number();
        active_at_ = now;
        command_ = {last_command_,
                    static_cast<int>(command.player()),
                    {command.kind(), {command.arguments().begin(), command.arguments().end()}}};
    }
    return true;
}

Input InputBuffer::take(int player, TimePoint now) {
    Input& stored = players_.at(player).input;
    const Input input = now - arrived_at_ < input_timeout ? stored : Input{};
    stored.pressed = 0;
    return input;
}

}  // namespace periapsis
