// The swarm's drone. It is the benchmark's load, so a change here changes what the figures mean.
#include "client/games/headless.h"
#include "client/games/wave_defence/sounds.h"
#include "common/base/random.h"
#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {
namespace {

constexpr double circle_radius = 220;
constexpr double wary_distance = 160;

// Circles the middle, backs away from what is near, fires at the nearest robot, and takes a random upgrade.
class Gunner final : public Script {
public:
    explicit Gunner(std::uint64_t seed) : random_(seed), spin_(random_.chance(0.5) ? 1 : -1) {}

    Input act(const Picture& picture, int seat) override {
        const std::vector<DroneRow> drones = picture.view.rows<DroneRow>();
        const auto drone = std::ranges::find(drones, seat, &DroneRow::seat);
        if (drone == drones.end()) return {};
        if (random_.chance(tick_s / 8)) spin_ = -spin_;
        const Vec2 place = position_of(*drone);
        const auto run = picture.view.only<RunRow>();
        const Vec2 outward = place - Vec2(run.width, run.height) / 2.0;
        Input input{.move = perpendicular(unit(outward)) * spin_ +
                            unit(outward) * (1 - length(outward) / circle_radius)};

        double nearest = length(screen_size);
        for (const RobotRow& robot : picture.view.rows<RobotRow>()) {
            const Vec2 towards = position_of(robot) - place;
            const double gap = length(towards);
            if (gap < wary_distance) input.move -= unit(towards) * 3.0 * (1 - gap / wary_distance);
            if (gap >= nearest) continue;
            nearest = gap;
            input.held = fire_button;
            input.aim = Aim::stick;
            // On a slow link a steady aim trails a circling robot for ever.
            input.aim_angle = angle_of(towards) + random_.between(-0.25, 0.25);
        }
        input.move = unit(input.move);
        return input;
    }

    std::optional<Command> command(const Picture& picture, int seat) override {
        const auto run = picture.view.only<RunRow>();
        if (run.stage != Stage::choosing) return std::nullopt;
        for (const SeatRow& row : picture.view.rows<SeatRow>()) {
            if (row.id == seat && row.offer[0] != nobody)
                return Command{choose_upgrade_command, {run.wave, random_.below(offer_count)}};
        }
        return std::nullopt;
    }

    bool is_live(const Picture& picture) const override {
        return picture.view.only<RunRow>().stage == Stage::fight;
    }
    bool ends_round(const Event& event) const override {
        return event.kind == static_cast<Cell>(EventKind::wave_cleared);
    }

private:
    Random random_;
    double spin_;
};

}  // namespace

HeadlessGame headless_game() {
    const auto make_script = [](std::uint64_t seed) -> std::unique_ptr<Script> {
        return std::make_unique<Gunner>(seed);
    };
    return {game_id, schema(), make_script, sound_cues};
}

}  // namespace periapsis::wave_defence
