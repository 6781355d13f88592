#include "client/games/black_hole/sounds.h"

#include <optional>

#include "common/games/black_hole.h"

namespace periapsis::black_hole {
namespace {

using audio::CueInput;
using audio::Effect;

// Other players' weapons are quieter, so that a player can pick out their own.
constexpr double others_weapon_gain = 0.65;

std::optional<audio::Cue> cue_of(const CueInput& input, const Event& event) {
    const bool is_mine = input.is_mine(event.subject);
    const bool is_involved = is_mine || input.is_mine(event.cause);
    const double weapon_gain = is_mine ? 1 : others_weapon_gain;
    const double pan = audio::pan_at(to_px(event.x), dial_value(input.picture.match->dials, "width"));
    const auto cue = [pan](const Effect* effect, double gain = 1) {
        return std::optional(audio::Cue{effect, gain, pan});
    };
    switch (static_cast<EventKind>(event.kind)) {
        case EventKind::pulse: return cue(&audio::sfx::pulse, weapon_gain);
        case EventKind::shot: return cue(&audio::sfx::gun, weapon_gain);
        case EventKind::bomb_dropped: return cue(&sfx::bomb_dropped, weapon_gain);
        case EventKind::blast: return cue(&audio::sfx::blast);
        case EventKind::bump: return is_involved ? cue(&sfx::bump) : std::nullopt;
        case EventKind::bounce: return is_mine ? cue(&sfx::bounce) : std::nullopt;
        case EventKind::bullet_hit: return is_involved ? cue(&audio::sfx::hit) : std::nullopt;
        case EventKind::meteor_volley: return cue(&sfx::meteors);
        case EventKind::meteor_hit: return cue(&audio::sfx::thud);
        case EventKind::swallowed: return cue(&audio::sfx::fall);
        case EventKind::vanished: return cue(&sfx::vanished);
        case EventKind::sudden_death: return cue(&audio::sfx::collapse);
        default: return std::nullopt;
    }
}

const Effect* outcome_effect(const CueInput& input, Cell winner) {
    if (winner == nobody || input.my_seats.empty()) return &audio::sfx::round_over;
    bool has_won = false;
    bool ends_match = false;
    for (const SeatRow& seat : input.picture.view.rows<SeatRow>()) {
        if (seat.side != winner) continue;
        has_won = has_won || input.is_mine(seat.id);
        ends_match = ends_match || seat.score >= dial_value(input.picture.match->dials, "wins");
    }
    if (ends_match) return has_won ? &audio::sfx::match_won : &audio::sfx::match_lost;
    return has_won ? &audio::sfx::round_won : &audio::sfx::round_lost;
}

bool has_just_charged(const CueInput& input) {
    const std::vector<ShipRow> before = input.before.rows<ShipRow>();
    return std::ranges::any_of(input.picture.view.rows<ShipRow>(), [&](const ShipRow& ship) {
        const ShipRow* was = find_by_id(before, ship.id);
        return input.is_mine(ship.seat) && was != nullptr && was->charge < full_charge_cells &&
               ship.charge >= full_charge_cells;
    });
}

}  // namespace

audio::CueOutput sound_cues(const CueInput& input) {
    const auto arena = input.picture.view.only<ArenaRow>();
    const auto was = input.before.only<ArenaRow>();
    const bool is_playing = arena.stage == Stage::play;
    audio::CueOutput output{.has_begun = arena.stage != Stage::countdown || arena.round > 1,
                            .has_alarm = is_playing && arena.sudden_death == SuddenDeath::active};
    for (const Event& event : input.picture.events) {
        if (const auto cue = cue_of(input, event)) output.cues.push_back(*cue);
    }

    // A round's start and end are read from the rows, as the banners are: an event can come a little before
    // the scores that go with it.
    const bool is_new_second =
        arena.seconds_left > 0 && (arena.seconds_left != was.seconds_left || arena.stage != was.stage);
    if (is_new_second && arena.stage == Stage::countdown) output.cues.push_back({&audio::sfx::beep});
    if (is_new_second && is_playing && arena.sudden_death == SuddenDeath::warning)
        output.cues.push_back({&audio::sfx::warning});
    if (was.stage == Stage::countdown && is_playing) output.cues.push_back({&audio::sfx::fight});
    if (was.stage == Stage::play && arena.stage >= Stage::scored)
        output.cues.push_back({outcome_effect(input, arena.winner)});
    if (is_playing && has_just_charged(input)) output.cues.push_back({&sfx::charged});
    return output;
}

}  // namespace periapsis::black_hole
