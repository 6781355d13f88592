// The swarm's near-miss player.
#include "client/games/headless.h"
#include "client/games/near_miss/board.h"
#include "client/games/near_miss/sounds.h"
#include "common/base/random.h"

namespace periapsis::near_miss {
namespace {

// Swings its aim about for a second, for the others to see, and drops at a random legal spot.
class Dropper final : public Script {
public:
    explicit Dropper(std::uint64_t seed) : random_(seed) {}

    Input act(const Picture& picture, int seat) override {
        const auto round = picture.view.only<RoundRow>();
        if (round.stage != Stage::aiming || round.turn != seat) {
            aimed_ticks_ = 0;
            return {};
        }
        if (aimed_ticks_++ == 0) {
            spot_ = {random_.between(0, field_size.x), random_.between(0, field_size.y)};
            angle_ = random_.between(0, full_turn);
        }
        angle_ += 0.02;
        return {.held = line_button, .aim = Aim::pointer, .aim_angle = angle_, .point = spot_};
    }

    std::optional<Command> command(const Picture& picture, int /*seat*/) override {
        if (aimed_ticks_ < ticks_per_second) return std::nullopt;
        const Board board(picture);
        const BallRow ball = board.ball_at(spot_, angle_);
        if (board.is_legal(ball)) return Board::drop(ball);
        // Pick another spot, since on a frozen field this one would never clear.
        aimed_ticks_ = 0;
        return std::nullopt;
    }

    bool is_live(const Picture& picture) const override {
        return picture.view.only<RoundRow>().stage <= Stage::window;
    }
    bool ends_round(const Event& event) const override {
        return event.kind != static_cast<Cell>(EventKind::dropped);
    }

private:
    Random random_;
    int aimed_ticks_ = 0;
    Vec2 spot_{};
    double angle_ = 0;
};

}  // namespace

HeadlessGame headless_game() {
    const auto make_script = [](std::uint64_t seed) -> std::unique_ptr<Script> {
        return std::make_unique<Dropper>(seed);
    };
    return {game_id, schema(), make_script, sound_cues};
}

}  // namespace periapsis::near_miss
