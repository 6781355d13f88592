#include "client/games/wave_defence/sounds.h"

#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {
namespace {

using audio::Effect;
using audio::Hearing;

// A sound is whole up to the first distance, and gone at the second, a little beyond the screen's corners.
constexpr double near_units = 250;
constexpr double earshot_units = 1000;
// An older shot has only come into view, and was not fired just now.
constexpr double fresh_shot_ticks = 15;
constexpr Cell hurry_seconds = 3;

// One at each drone that this window follows.
class Ears {
public:
    Ears(const Hearing& hearing, const RunRow& run, std::vector<audio::Cue>& cues) : cues_(cues) {
        std::vector<Cell> followed;
        for (const SeatRow& seat : hearing.picture.view.rows<SeatRow>()) {
            if (hearing.is_mine(seat.id)) followed.push_back(seat.watching);
        }
        if (followed.empty()) followed.push_back(run.featured);
        for (const DroneRow& drone : hearing.picture.view.rows<DroneRow>()) {
            if (std::ranges::count(followed, drone.seat) != 0) places_.push_back(position_of(drone));
        }
    }

    void catch_sound(Effect effect, Vec2 place, double gain = 1) const {
        if (places_.empty()) return;
        const Vec2 gap =
            place - std::ranges::min(places_, {}, [place](Vec2 ear) { return length(place - ear); });
        const double share = std::min(1.0, (earshot_units - length(gap)) / (earshot_units - near_units));
        if (share > 0) cues_.push_back({effect, gain * share, audio::pan_at(gap.x, screen_size.x)});
    }

private:
    std::vector<Vec2> places_;
    std::vector<audio::Cue>& cues_;
};

template <typename Shot>
void hear_shots(const Hearing& hearing, const Ears& ears, Effect effect) {
    const std::vector<Shot> before = hearing.before.rows<Shot>();
    for (const Shot& shot : hearing.picture.view.rows<Shot>()) {
        if (hearing.picture.tick - shot.since <= fresh_shot_ticks && find_by_id(before, shot.id) == nullptr)
            ears.catch_sound(effect, position_of(shot));
    }
}

void hear_robots(const Hearing& hearing, const Ears& ears) {
    const std::vector<RobotRow> before = hearing.before.rows<RobotRow>();
    for (const RobotRow& robot : hearing.picture.view.rows<RobotRow>()) {
        const RobotRow* was = find_by_id(before, robot.id);
        if (was == nullptr) continue;
        if (robot.health_percent < was->health_percent) ears.catch_sound(Effect::hit, position_of(robot));
        if (robot.tell == Tell::charging && was->tell != Tell::charging)
            ears.catch_sound(Effect::wind_up, position_of(robot));
        if (robot.alert == Alert::attacking && was->alert != Alert::attacking &&
            was->alert != Alert::searching)
            ears.catch_sound(Effect::warning, position_of(robot), 0.35);
    }
}

void hear_event(const Hearing& hearing, const Ears& ears, const Event& event, std::vector<audio::Cue>& cues) {
    const Vec2 place = position_of(event);
    const auto for_its_player = [&](Effect effect) {
        if (hearing.is_mine(event.subject)) return cues.push_back({effect});
        ears.catch_sound(effect, place, 0.5);
    };
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::wave_cleared: cues.push_back({Effect::round_won}); break;
        case EventKind::destroyed: {
            const auto kind = static_cast<RobotKind>(event.subject);
            const bool is_large = kind == RobotKind::tank || kind == RobotKind::sentinel;
            ears.catch_sound(is_large ? Effect::blast : Effect::destroyed, place);
            break;
        }
        case EventKind::drone_hit: for_its_player(Effect::hurt); break;
        case EventKind::drone_down: cues.push_back({Effect::swallowed}); break;
        case EventKind::power_up: for_its_player(Effect::power_up); break;
        case EventKind::stomp: ears.catch_sound(Effect::meteor_hit, place); break;
        case EventKind::boost: for_its_player(Effect::pulse); break;
    }
}

// A beep for each tenth of a beacon's charge, each higher than the last.
void hear_beacons(const Hearing& hearing, std::vector<audio::Cue>& cues) {
    constexpr Cell step = full_charge / 10;
    const std::vector<BeaconRow> before = hearing.before.rows<BeaconRow>();
    for (const BeaconRow& beacon : hearing.picture.view.rows<BeaconRow>()) {
        const BeaconRow* was = find_by_id(before, beacon.id);
        if (was != nullptr && beacon.charge / step > was->charge / step && beacon.charge < full_charge)
            cues.push_back({.effect = Effect::beep,
                            .gain = 0.5,
                            .pitch = 1 + std::max(0.0, 0.8 * beacon.charge / full_charge)});
    }
}

void hear_choices(const Hearing& hearing, bool must_hurry, std::vector<audio::Cue>& cues) {
    const std::vector<SeatRow> before = hearing.before.rows<SeatRow>();
    for (const SeatRow& seat : hearing.picture.view.rows<SeatRow>()) {
        const SeatRow* was = find_by_id(before, seat.id);
        if (was == nullptr || !hearing.is_mine(seat.id)) continue;
        if (was->offer[0] != nobody && seat.offer[0] == nobody) cues.push_back({Effect::power_up});
        if (must_hurry && seat.offer[0] != nobody) cues.push_back({Effect::beep});
    }
}

}  // namespace

audio::Heard hear(const Hearing& hearing) {
    const auto run = hearing.picture.view.only<RunRow>();
    const auto was = hearing.before.only<RunRow>();
    audio::Heard heard{.has_begun = run.stage != Stage::intro || run.wave > run.start_wave};
    const Ears ears(hearing, run, heard.cues);
    for (const Event& event : hearing.picture.events) hear_event(hearing, ears, event, heard.cues);
    hear_shots<BulletRow>(hearing, ears, Effect::gun);
    hear_shots<BoltRow>(hearing, ears, Effect::bolt);
    hear_robots(hearing, ears);
    hear_beacons(hearing, heard.cues);
    hear_choices(
        hearing,
        run.seconds_left != was.seconds_left && run.seconds_left > 0 && run.seconds_left <= hurry_seconds,
        heard.cues);

    if (run.stage != was.stage && run.stage == Stage::fight) heard.cues.push_back({Effect::fight});
    if (run.stage != was.stage && run.stage == Stage::lost) heard.cues.push_back({Effect::match_lost});
    if (run.stage != was.stage && run.stage == Stage::won) heard.cues.push_back({Effect::match_won});
    // In a maze its health comes and goes with the sight of it.
    if (run.mode == Mode::waves && run.boss_health > 0 && was.boss_health == 0)
        heard.cues.push_back({Effect::collapse});
    return heard;
}

}  // namespace periapsis::wave_defence
