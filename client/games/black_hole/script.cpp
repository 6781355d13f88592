// The swarm's arena player. It is also the benchmark's load, so a change here changes what the figures mean.
#include <utility>

#include "client/games/black_hole/sounds.h"
#include "client/games/headless.h"
#include "common/base/random.h"
#include "common/games/black_hole.h"

namespace periapsis::black_hole {
namespace {

constexpr int pulse_seats = 2;
constexpr int look_ahead_ticks = 24;
constexpr double ring_margin = 110;

// Always thrusts, turns about twice a second, and flees the ring. Seats 0 and 1 pulse when charged; 2 and 3
// fire the mini-gun one second in three. Each drops a bomb every 10 to 30 s.
class Wanderer final : public Script {
public:
    explicit Wanderer(std::uint64_t seed)
        : random_(seed),
          tick_(random_.below(3 * ticks_per_second)),
          bomb_at_(tick_ + random_.below(bomb_delay())) {}

    std::map<std::string, std::string> seat_options(int seat) const override {
        return {{"weapon", seat < pulse_seats ? "pulse" : "gun"}};
    }

    Input act(const Picture& picture, int seat) override {
        ++tick_;
        for (const ShipRow& ship : picture.view.rows<ShipRow>()) {
            if (ship.seat != seat) continue;
            steer(picture, position_of(ship));
            Input input{.move = heading(course_)};
            fire(ship, input);
            return input;
        }
        return {};
    }

    bool is_live(const Picture& picture) const override {
        return picture.view.only<ArenaRow>().stage == Stage::play;
    }
    bool ends_round(const Event& event) const override {
        return event.kind == static_cast<Cell>(EventKind::round_over);
    }
    std::optional<int> winner_in(const Event& event) const override {
        return ends_round(event) && event.subject != nobody ? std::optional(event.subject) : std::nullopt;
    }

private:
    int bomb_delay() { return to_ticks(random_.between(10, 30)); }

    void steer(const Picture& picture, Vec2 position) {
        if (tick_ >= turn_at_) {
            turn_at_ = tick_ + to_ticks(random_.between(0.4, 0.6));
            course_ = random_.between(0, full_turn);
        }
        const Vec2 ahead =
            position + (position - std::exchange(last_position_, position)) * double{look_ahead_ticks};
        const double danger = to_px(picture.view.only<ArenaRow>().hole_radius) +
                              picture.match->dials.at("capture_gap") + ring_margin;
        if (std::min(length(ahead), length(position)) < danger) course_ = angle_of(position);
    }

    void fire(const ShipRow& ship, Input& input) {
        const bool is_charged = ship.charge == full_charge_cells;
        if (tick_ >= bomb_at_) {
            // It holds its fire until there is charge for the bomb.
            if (!is_charged) return;
            input.pressed = bomb_button;
            bomb_at_ = tick_ + bomb_delay();
        } else if (ship.seat < pulse_seats) {
            if (is_charged) input.pressed = fire_button;
        } else if (tick_ % (3 * ticks_per_second) < ticks_per_second) {
            input.held = fire_button;
        }
    }

    Random random_;
    int tick_;
    int bomb_at_;
    int turn_at_ = 0;
    double course_ = 0;
    Vec2 last_position_{};
};

}  // namespace

HeadlessGame headless_game() {
    const auto make_script = [](std::uint64_t seed) -> std::unique_ptr<Script> {
        return std::make_unique<Wanderer>(seed);
    };
    return {game_id, schema(), make_script, sound_cues};
}

}  // namespace periapsis::black_hole
