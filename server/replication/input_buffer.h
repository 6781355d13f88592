// Holds one connection's newest input until a tick takes it. Nothing queues, so sending faster gains nothing.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "common/base/clock.h"
#include "common/base/input.h"

namespace periapsis {

namespace pb {
class InputFrame;
}

// After this long without a frame, the controls count as released.
constexpr Duration input_timeout = 250ms;

class InputBuffer {
public:
    struct NumberedCommand {
        std::uint32_t number = 0;
        int player = 0;
        Command command;
    };

    // Returns false if the frame exceeds a limit. A frame older than the last is ignored.
    bool store(const pb::InputFrame& frame, TimePoint now);

    // The input of the person with this index at the client's computer. Each press is returned once.
    Input take(int player, TimePoint now);
    // Each command is given once, however often it is repeated.
    std::optional<NumberedCommand> take_command() { return std::exchange(command_, std::nullopt); }

    std::uint32_t number() const { return number_; }
    bool wants_insight() const { return wants_insight_; }
    TimePoint arrived_at() const { return arrived_at_; }
    // When the controls last changed.
    TimePoint active_at() const { return active_at_; }

private:
    struct Player {
        Input input;
        std::uint32_t press_counters = 0;
    };

    std::uint32_t number_ = 0;
    std::uint32_t last_command_ = 0;
    bool wants_insight_ = false;
    TimePoint arrived_at_;
    TimePoint active_at_;
    std::array<Player, max_seats> players_{};
    std::optional<NumberedCommand> command_;
};

}  // namespace periapsis
