#include "client/games/wave_defence/sounds.h"

#include "common/games/wave_defence.h"

namespace periapsis::wave_defence {
namespace {

using audio::CueInput;
using audio::Effect;

// Full volume up to the first distance; silence from the second, just beyond the screen's corners.
constexpr double near_units = 250;
constexpr double earshot_units = 1000;
// An older shot has only come into view, and was not fired just now.
constexpr double fresh_shot_ticks = 15;
constexpr Cell hurry_seconds = 3;

// Positional sound, with a listener at each drone that this window follows.
class Listeners {
public:
    Listeners(const CueInput& input, const RunRow& run, std::vector<audio::Cue>& cues) : cues_(cues) {
        std::vector<Cell> followed;
        for (const SeatRow& seat : input.picture.view.rows<SeatRow>()) {
            if (input.is_mine(seat.id)) followed.push_back(seat.watching);
        }
        if (followed.empty()) followed.push_back(run.featured);
        for (const DroneRow& drone : input.picture.view.rows<DroneRow>()) {
            if (std::ranges::count(followed, drone.seat) != 0) places_.push_back(position_of(drone));
        }
    }

    void play_at(const Effect* effect, Vec2 place, double gain = 1) const {
        if (places_.empty()) return;
        const Vec2 gap = place - std::ranges::min(places_, {}, [place](Vec2 listener) {
                             return length(place - listener);
                         });
        const double share = std::min(1.0, (earshot_units - length(gap)) / (earshot_units - near_units));
        if (share > 0) cues_.push_back({effect, gain * share, audio::pan_at(gap.x, screen_size.x)});
    }

private:
    std::vector<Vec2> places_;
    std::vector<audio::Cue>& cues_;
};

template <typename Shot>
void cue_shots(const CueInput& input, const Listeners& listeners, const Effect* effect) {
    const std::vector<Shot> before = input.before.rows<Shot>();
    for (const Shot& shot : input.picture.view.rows<Shot>()) {
        if (input.picture.tick - shot.since <= fresh_shot_ticks && find_by_id(before, shot.id) == nullptr)
            listeners.play_at(effect, position_of(shot));
    }
}

void cue_robots(const CueInput& input, const Listeners& listeners) {
    const std::vector<RobotRow> before = input.before.rows<RobotRow>();
    for (const RobotRow& robot : input.picture.view.rows<RobotRow>()) {
        const RobotRow* was = find_by_id(before, robot.id);
        if (was == nullptr) continue;
        if (robot.health_percent < was->health_percent)
            listeners.play_at(&audio::sfx::hit, position_of(robot));
        if (robot.tell == Tell::charging && was->tell != Tell::charging)
            listeners.play_at(&sfx::wind_up, position_of(robot));
        if (robot.alert == Alert::attacking && was->alert != Alert::attacking &&
            was->alert != Alert::searching)
            listeners.play_at(&audio::sfx::warning, position_of(robot), 0.35);
    }
}

void cue_event(const CueInput& input, const Listeners& listeners, const Event& event,
               std::vector<audio::Cue>& cues) {
    const Vec2 place = position_of(event);
    const auto for_its_player = [&](const Effect* effect) {
        if (input.is_mine(event.subject)) return cues.push_back({effect});
        listeners.play_at(effect, place, 0.5);
    };
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::wave_cleared: cues.push_back({&audio::sfx::round_won}); break;
        case EventKind::destroyed: {
            const auto kind = static_cast<RobotKind>(event.subject);
            const bool is_large = kind == RobotKind::tank || kind == RobotKind::sentinel;
            listeners.play_at(is_large ? &audio::sfx::blast : &sfx::destroyed, place);
            break;
        }
        case EventKind::drone_hit: for_its_player(&sfx::hurt); break;
        case EventKind::drone_down: cues.push_back({&audio::sfx::fall}); break;
        case EventKind::power_up: for_its_player(&sfx::power_up); break;
        case EventKind::stomp: listeners.play_at(&audio::sfx::thud, place); break;
        case EventKind::boost: for_its_player(&audio::sfx::pulse); break;
    }
}

// A beep for each tenth of a beacon's charge, each higher than the last.
void cue_beacons(const CueInput& input, std::vector<audio::Cue>& cues) {
    constexpr Cell step = full_charge / 10;
    const std::vector<BeaconRow> before = input.before.rows<BeaconRow>();
    for (const BeaconRow& beacon : input.picture.view.rows<BeaconRow>()) {
        const BeaconRow* was = find_by_id(before, beacon.id);
        if (was != nullptr && beacon.charge / step > was->charge / step && beacon.charge < full_charge)
            cues.push_back({.effect = &audio::sfx::beep,
                            .gain = 0.5,
                            .pitch = 1 + std::max(0.0, 0.8 * beacon.charge / full_charge)});
    }
}

void cue_choices(const CueInput& input, bool must_hurry, std::vector<audio::Cue>& cues) {
    const std::vector<SeatRow> before = input.before.rows<SeatRow>();
    for (const SeatRow& seat : input.picture.view.rows<SeatRow>()) {
        const SeatRow* was = find_by_id(before, seat.id);
        if (was == nullptr || !input.is_mine(seat.id)) continue;
        if (was->offer[0] != nobody && seat.offer[0] == nobody) cues.push_back({&sfx::power_up});
        if (must_hurry && seat.offer[0] != nobody) cues.push_back({&audio::sfx::beep});
    }
}

}  // namespace

audio::CueOutput sound_cues(const CueInput& input) {
    const auto run = input.picture.view.only<RunRow>();
    const auto was = input.before.only<RunRow>();
    audio::CueOutput output{.has_begun = run.stage != Stage::intro || run.wave > run.start_wave};
    const Listeners listeners(input, run, output.cues);
    for (const Event& event : input.picture.events) cue_event(input, listeners, event, output.cues);
    cue_shots<BulletRow>(input, listeners, &audio::sfx::gun);
    cue_shots<BoltRow>(input, listeners, &sfx::bolt);
    cue_robots(input, listeners);
    cue_beacons(input, output.cues);
    cue_choices(
        input,
        run.seconds_left != was.seconds_left && run.seconds_left > 0 && run.seconds_left <= hurry_seconds,
        output.cues);

    if (run.stage != was.stage && run.stage == Stage::fight) output.cues.push_back({&audio::sfx::fight});
    if (run.stage != was.stage && run.stage == Stage::lost) output.cues.push_back({&audio::sfx::match_lost});
    if (run.stage != was.stage && run.stage == Stage::won) output.cues.push_back({&audio::sfx::match_won});
    // In a maze the Sentinel's health is only sent while it is in view, so it does not mark its arrival.
    if (run.mode == Mode::waves && run.boss_health > 0 && was.boss_health == 0)
        output.cues.push_back({&audio::sfx::collapse});
    return output;
}

}  // namespace periapsis::wave_defence
