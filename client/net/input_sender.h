// Numbers one connection's inputs and commands, and writes the frame for each tick.
#pragma once

#include <complex>
#include <deque>
#include <vector>

#include "common/base/clock.h"
#include "common/base/input.h"

namespace periapsis {

namespace pb {
class InputFrame;
}

constexpr std::size_t max_waiting_commands = 16;

class InputSender {
public:
    // Held controls stay until the next call, or until `stale_at`; presses add up.
    void set(int player, const Input& input, TimePoint stale_at = TimePoint::max());
    void release_stale(TimePoint now);
    void ask_for_insight(bool is_wanted) { wants_insight_ = is_wanted; }
    // Queues a command. Returns false if the queue is full.
    bool give(int player, Command command);
    bool has_command() const { return !commands_.empty(); }
    void on_answered(std::uint32_t command_number);

    void write(Tick acked_tick, pb::InputFrame& frame);
    std::uint32_t number() const { return number_; }

private:
    struct Player {
        Input input;
        std::uint32_t press_counters = 0;
        TimePoint stale_at;
    };

    std::vector<Player> players_;
    bool wants_insight_ = false;
    std::uint32_t number_ = 0;
    // The first has the number `answered_ + 1`.
    std::deque<std::pair<int, Command>> commands_;
    std::uint32_t answered_ = 0;
};

// Shifts the moment at which inputs are sent, until they reach the server just before its tick.
class InputTiming {
public:
    // Call for each snapshot. Returns how much later to send from now on, which is usually zero.
    Duration adjust(std::uint32_t applied_input, Duration waited, std::uint32_t last_sent);

private:
    // Only inputs after this one give a new sample.
    std::uint32_t last_sampled_ = 0;
    // Waits are averaged as angles, because an input that is slightly late waits for most of the next tick.
    std::complex<double> sum_;
    int samples_ = 0;
};

}  // namespace periapsis
