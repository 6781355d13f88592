// A client's InputSender against the server's InputBuffer.
#include "server/replication/input_buffer.h"

#include <doctest/doctest.h>

#include "client/net/input_sender.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr std::uint32_t fire = 1;
constexpr std::uint32_t bomb = 2;

struct Controller {
    InputSender sender;
    InputBuffer port;
    TimePoint now{1h};

    pb::InputFrame frame() {
        pb::InputFrame written;
        sender.write(0, written);
        return written;
    }
    pb::InputFrame frame(const Input& input) {
        sender.set(0, input);
        return frame();
    }
    void arrive(const pb::InputFrame& sent) { REQUIRE(port.store(sent, now)); }
    Input take() { return port.take(0, now); }
    // 0 for none.
    std::uint32_t take_command_kind() {
        return port.take_command().value_or(InputBuffer::NumberedCommand{}).command.kind;
    }
};

TEST_CASE_FIXTURE(Controller, "each person's controls reach their own place") {
    const Input second{.move = {0, -1}, .held = bomb, .pressed = bomb};
    sender.set(1, second);
    arrive(frame({.move = {1, 0}}));
    CHECK(take() == Input{.move = {1, 0}});
    CHECK(port.take(1, now) == second);
    CHECK(port.take(2, now) == Input{});
}

TEST_CASE_FIXTURE(Controller, "no stick pushes harder than full") {
    pb::InputFrame sent = frame({});
    sent.mutable_players(0)->set_move_x(3'000'000);
    sent.mutable_players(0)->set_move_y(-4'000'000);
    arrive(sent);
    CHECK(take().move.x == doctest::Approx(0.6));
    CHECK(take().move.y == doctest::Approx(-0.8));
}

TEST_CASE_FIXTURE(Controller, "a lost release sticks no key, and a late frame does not press it again") {
    arrive(frame({.held = fire}));
    const pb::InputFrame late = frame({.held = fire});
    frame({});
    CHECK(take().held == fire);

    arrive(frame());
    CHECK(take().held == 0);
    arrive(late);
    CHECK(take().held == 0);
}

TEST_CASE_FIXTURE(Controller,
                  "a tap whose frame is lost acts once, as its counter wraps, on no other button") {
    for (int taps = 0; taps < 40; ++taps) {
        const std::uint32_t button = taps < 20 ? fire : 1U << (max_buttons - 1);
        const pb::InputFrame overtaken = frame({.pressed = button});
        arrive(frame({}));
        CHECK(take().pressed == button);
        arrive(overtaken);
        arrive(frame({}));
        CHECK(take().pressed == 0);
    }
}

TEST_CASE_FIXTURE(Controller, "frames between two ticks queue nothing, yet their taps all count") {
    arrive(frame({.move = {1, 0}, .pressed = fire}));
    arrive(frame({.move = {-1, 0}, .pressed = bomb}));
    CHECK(take() == Input{.move = {-1, 0}, .pressed = fire | bomb});
    CHECK(take() == Input{.move = {-1, 0}});
}

TEST_CASE_FIXTURE(Controller, "silence releases the controls") {
    arrive(frame({.held = fire}));
    CHECK(port.take(0, now + input_timeout - 1ns).held == fire);
    CHECK(port.take(0, now + input_timeout) == Input{});
}

TEST_CASE_FIXTURE(Controller, "a command repeats until it is answered, acts once, and holds up the next") {
    REQUIRE(sender.give(0, {.kind = 5}));
    REQUIRE(sender.give(0, {.kind = 6}));
    frame();
    arrive(frame());
    CHECK(take_command_kind() == 5);

    sender.on_answered(2);
    arrive(frame());
    CHECK(take_command_kind() == 0);

    sender.on_answered(1);
    sender.on_answered(1);
    arrive(frame());
    CHECK(take_command_kind() == 6);
    sender.on_answered(2);
    CHECK_FALSE(frame().has_command());
}

TEST_CASE_FIXTURE(Controller, "only so many commands may wait") {
    for (std::size_t count = 0; count < max_waiting_commands; ++count) CHECK(sender.give(0, {}));
    CHECK_FALSE(sender.give(0, {}));
}

TEST_CASE_FIXTURE(Controller, "a frame with one player or argument too many is refused") {
    sender.set(max_seats - 1, {});
    sender.give(max_seats - 1, {1, std::vector<std::int32_t>(max_command_arguments)});
    const pb::InputFrame fullest = frame();
    std::vector<pb::InputFrame> over(3, fullest);
    over[0].add_players();
    over[1].mutable_command()->add_arguments(0);
    over[2].mutable_command()->set_player(max_seats);

    for (const pb::InputFrame& sent : over) CHECK_FALSE(port.store(sent, now));
    CHECK(port.number() == 0);
    CHECK(port.store(fullest, now));
}

}  // namespace
}  // namespace periapsis
