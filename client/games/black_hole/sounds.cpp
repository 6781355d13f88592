#include "client/games/black_hole/sounds.h"

#include <optional>

#include "common/games/black_hole.h"

namespace periapsis::black_hole {
namespace {

using audio::Effect;
using audio::Hearing;

// So that a player can tell their own weapon from the rest.
constexpr double others_weapon_gain = 0.65;

std::optional<audio::Cue> cue_of(const Hearing& hearing, const Event& event) {
    const bool is_mine = hearing.is_mine(event.subject);
    const bool is_involved = is_mine || hearing.is_mine(event.cause);
    const double weapon_gain = is_mine ? 1 : others_weapon_gain;
    const double pan = audio::pan_at(to_px(event.x), dial_value(hearing.picture.match->dials, "width"));
    const auto cue = [pan](Effect effect, double gain = 1) {
        return std::optional(audio::Cue{effect, gain, pan});
    };
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::pulse: return cue(Effect::pulse, weapon_gain);
        case EventKind::shot: return cue(Effect::gun, weapon_gain);
        case EventKind::bomb_dropped: return cue(Effect::bomb_dropped, weapon_gain);
        case EventKind::blast: return cue(Effect::blast);
        case EventKind::bump: return is_involved ? cue(Effect::bump) : std::nullopt;
        case EventKind::bounce: return is_mine ? cue(Effect::bounce) : std::nullopt;
        case EventKind::bullet_hit: return is_involved ? cue(Effect::hit) : std::nullopt;
        case EventKind::meteor_volley: return cue(Effect::meteors);
        case EventKind::meteor_hit: return cue(Effect::meteor_hit);
        case EventKind::swallowed: return cue(Effect::swallowed);
        case EventKind::vanished: return cue(Effect::vanished);
        case EventKind::sudden_death: return cue(Effect::collapse);
        default: return std::nullopt;
    }
}

Effect outcome_effect(const Hearing& hearing, Cell winner) {
    if (winner == nobody || hearing.my_seats.empty()) return Effect::round_over;
    bool has_won = false;
    bool ends_match = false;
    for (const SeatRow& seat : hearing.picture.view.rows<SeatRow>()) {
        if (seat.side != winner) continue;
        has_won = has_won || hearing.is_mine(seat.id);
        ends_match = ends_match || seat.score >= dial_value(hearing.picture.match->dials, "wins");
    }
    if (ends_match) return has_won ? Effect::match_won : Effect::match_lost;
    return has_won ? Effect::round_won : Effect::round_lost;
}

bool has_just_charged(const Hearing& hearing) {
    const std::vector<ShipRow> before = hearing.before.rows<ShipRow>();
    return std::ranges::any_of(hearing.picture.view.rows<ShipRow>(), [&](const ShipRow& ship) {
        const ShipRow* was = find_by_id(before, ship.id);
        return hearing.is_mine(ship.seat) && was != nullptr && was->charge < full_charge_cells &&
               ship.charge >= full_charge_cells;
    });
}

}  // namespace

audio::Heard hear(const Hearing& hearing) {
    const auto arena = hearing.picture.view.only<ArenaRow>();
    const auto was = hearing.before.only<ArenaRow>();
    const bool is_playing = arena.stage == Stage::play;
    audio::Heard heard{.has_begun = arena.stage != Stage::countdown || arena.round > 1,
                       .has_alarm = is_playing && arena.sudden_death == SuddenDeath::active};
    for (const Event& event : hearing.picture.events) {
        if (const auto cue = cue_of(hearing, event)) heard.cues.push_back(*cue);
    }

    // A round's start and end are read from the rows, as the banners are: an event can come a little before
    // the scores that go with it.
    const bool is_new_second =
        arena.seconds_left > 0 && (arena.seconds_left != was.seconds_left || arena.stage != was.stage);
    if (is_new_second && arena.stage == Stage::countdown) heard.cues.push_back({Effect::beep});
    if (is_new_second && is_playing && arena.sudden_death == SuddenDeath::warning)
        heard.cues.push_back({Effect::warning});
    if (was.stage == Stage::countdown && is_playing) heard.cues.push_back({Effect::fight});
    if (was.stage == Stage::play && arena.stage >= Stage::scored)
        heard.cues.push_back({outcome_effect(hearing, arena.winner)});
    if (is_playing && has_just_charged(hearing)) heard.cues.push_back({Effect::charged});
    return heard;
}

}  // namespace periapsis::black_hole
