#include "client/net/input_sender.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/link/controls.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr int samples_per_step = 20;
// The server reads its socket four times a tick, so on average an input came this long before it was seen.
constexpr double unseen_ticks = 1.0 / 8;
// With more jitter than this, an input comes at any point in the tick, whenever it is sent.
constexpr double widest_spread_ticks = 0.2;
constexpr double least_step_ticks = 0.03;

}  // namespace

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

Duration InputTiming::adjust(std::uint32_t applied_input, Duration waited, std::uint32_t last_sent) {
    if (applied_input <= last_sampled_ || applied_input > last_sent) return {};
    last_sampled_ = applied_input;
    sum_ += std::polar(1.0, full_turn * (to_seconds(waited) * ticks_per_second + unseen_ticks));
    if (++samples_ < samples_per_step) return {};

    const std::complex<double> mean =
        std::exchange(sum_, {}) / static_cast<double>(std::exchange(samples_, 0));
    const double spread_ticks = std::sqrt(std::max(0.0, -2 * std::log(std::abs(mean)))) / full_turn;
    const double step_ticks = wrapped_gap(unseen_ticks + spread_ticks, std::arg(mean) / full_turn, 1);
    if (spread_ticks > widest_spread_ticks || std::abs(step_ticks) < least_step_ticks) return {};
    last_sampled_ = last_sent + 1;
    return from_seconds(step_ticks * tick_s);
}

}  // namespace periapsis
