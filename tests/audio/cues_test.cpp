// Who hears what, and when the music plays.
#include <doctest/doctest.h>

#include "client/audio/director.h"
#include "client/games/black_hole/sounds.h"
#include "client/games/headless.h"
#include "client/games/near_miss/sounds.h"
#include "common/games/black_hole.h"
#include "common/games/near_miss.h"
#include "common/games/wave_defence.h"

namespace periapsis::audio {
namespace {

namespace arena = black_hole;
namespace waves = wave_defence;
using Effects = std::vector<const Effect*>;

struct Listener {
    Listener(std::string_view game, const Schema& schema, std::vector<int> seats) : seats(std::move(seats)) {
        picture.match = std::make_shared<MatchInfo>(
            MatchInfo{1, std::string(game), schema, {{"wins", 3}, {"width", 1000}}, 4});
    }

    template <typename Kind>
    void happens(Kind kind, Cell subject = -1, Cell cause = -1) {
        picture.events.push_back({.kind = static_cast<Cell>(kind), .subject = subject, .cause = cause});
    }
    template <typename... Rows>
    Effects sees(const Rows&... rows) {
        picture.view.reset(picture.match->schema);
        (picture.view.add(rows), ...);
        picture.tick += 1;
        director.match(picture, seats, is_paused);
        picture.events.clear();
        return end_frame();
    }
    Effects end_frame() {
        now += frame_period;
        input = director.end_frame(now);
        Effects effects;
        for (const Cue& cue : input.cues) effects.push_back(cue.effect);
        return effects;
    }

    std::vector<int> seats;
    Director director{find_sound_cues};
    Picture picture;
    MixerInput input;
    TimePoint now;
    Duration frame_period = 1s;
    bool is_paused = false;
};

constexpr arena::ArenaRow in_play{.stage = arena::Stage::play, .round = 1};

Listener in_arena(std::vector<int> seats) {
    Listener listener(arena::game_id, arena::schema(), std::move(seats));
    listener.sees(in_play);
    return listener;
}

Effects heard_of(arena::EventKind kind, std::vector<int> seats) {
    Listener listener = in_arena(std::move(seats));
    listener.happens(kind, 0, 1);
    return listener.sees(in_play);
}

TEST_CASE("a collision is heard only by those in it") {
    CHECK(heard_of(arena::EventKind::bump, {0}) == Effects{&arena::sfx::bump});
    CHECK(heard_of(arena::EventKind::bump, {3, 1}) == Effects{&arena::sfx::bump});
    CHECK(heard_of(arena::EventKind::bump, {2}).empty());
    CHECK(heard_of(arena::EventKind::bump, {}).empty());
}

TEST_CASE("weapons, blasts, meteors, falls and the collapse are heard by all") {
    using Kind = arena::EventKind;
    for (const Kind kind : {Kind::pulse, Kind::shot, Kind::bomb_dropped, Kind::blast, Kind::meteor_volley,
                            Kind::meteor_hit, Kind::swallowed, Kind::sudden_death}) {
        CHECK(heard_of(kind, {2}).size() == 1);
        CHECK(heard_of(kind, {}) == heard_of(kind, {0}));
    }
}

TEST_CASE("a full charge pings once, for its owner alone") {
    for (const int seat : {0, 1}) {
        Listener listener = in_arena({seat});
        listener.sees(in_play, arena::ShipRow{.charge = arena::full_charge_cells - 1});
        const arena::ShipRow full{.charge = arena::full_charge_cells};
        CHECK(listener.sees(in_play, full) == (seat == 0 ? Effects{&arena::sfx::charged} : Effects{}));
        CHECK(listener.sees(in_play, full).empty());
    }
}

TEST_CASE("guns are throttled, however many fire") {
    Listener listener = in_arena({0});
    listener.frame_period = 10ms;
    std::size_t shots = 0;
    for (int frame = 0; frame < 80; ++frame) {
        for (Cell seat = 0; seat < arena::seat_count; ++seat) listener.happens(arena::EventKind::shot, seat);
        shots += listener.sees(in_play).size();
    }
    CHECK(shots == 10);
}

TEST_CASE("the alarm lasts from sudden death to the end of the round") {
    Listener listener = in_arena({0});
    arena::ArenaRow row{
        .seconds_left = 3, .stage = arena::Stage::play, .sudden_death = arena::SuddenDeath::warning};
    CHECK(listener.sees(row) == Effects{&sfx::warning});
    CHECK_FALSE(listener.input.has_alarm);
    row.sudden_death = arena::SuddenDeath::active;
    listener.sees(row);
    CHECK(listener.input.has_alarm);
    row.stage = arena::Stage::scored;
    listener.sees(row);
    CHECK_FALSE(listener.input.has_alarm);
}

TEST_CASE("a round and a match end with the cue for your own side") {
    const auto ending = [](std::vector<int> seats, Cell score) {
        return in_arena(std::move(seats))
            .sees(arena::ArenaRow{.stage = arena::Stage::scored, .winner = 1},
                  arena::SeatRow{.id = 1, .side = 0}, arena::SeatRow{.id = 2, .score = score, .side = 1});
    };
    CHECK(ending({2}, 2) == Effects{&sfx::round_won});
    CHECK(ending({1}, 2) == Effects{&sfx::round_lost});
    CHECK(ending({2}, 3) == Effects{&sfx::match_won});
    CHECK(ending({1}, 3) == Effects{&sfx::match_lost});
    CHECK(ending({}, 2) == Effects{&sfx::round_over});
}

TEST_CASE("the server's track starts on FIGHT, plays across rounds, and gives way to a fanfare") {
    Listener listener(arena::game_id, arena::schema(), {0});
    listener.end_frame();
    CHECK(listener.input.music == Music::menu);
    listener.director.preroll(1);
    listener.end_frame();
    CHECK(listener.input.music == Music::none);
    CHECK(listener.sees(arena::ArenaRow{.seconds_left = 3, .round = 1}) == Effects{&sfx::beep});
    CHECK(listener.input.music == Music::none);

    CHECK(listener.sees(in_play) == Effects{&sfx::fight});
    CHECK(listener.input.music == Music::match);
    CHECK(listener.input.track == 4);
    const std::uint32_t music_serial = listener.input.music_serial;
    // As after a reconnection.
    listener.picture.match = std::make_shared<MatchInfo>(*listener.picture.match);
    listener.sees(arena::ArenaRow{.seconds_left = 3, .round = 2});
    CHECK(listener.input.music == Music::match);
    CHECK(listener.input.music_serial == music_serial);

    for (const bool has_won : {true, false}) {
        listener.director.results(has_won);
        listener.end_frame();
        CHECK(listener.input.music == (has_won ? Music::won : Music::lost));
    }
}

TEST_CASE("a replay plays no effects as it jumps, or while it is paused") {
    Listener listener = in_arena({0});
    SUBCASE("forwards") {
        listener.picture.tick += 600;
    }
    SUBCASE("backwards") {
        listener.picture.tick -= 2;
    }
    SUBCASE("paused") {
        listener.is_paused = true;
    }
    listener.happens(arena::EventKind::blast);
    CHECK(listener.sees(arena::ArenaRow{.stage = arena::Stage::scored}).empty());
}

TEST_CASE("a match whose view cannot be read is silent") {
    Listener listener(arena::game_id, {}, {0});
    listener.sees();
    CHECK(listener.input.music == Music::none);
}

TEST_CASE("wave defence has music from the first wave, and a new shot fades with distance") {
    Listener listener(waves::game_id, waves::schema(), {0});
    waves::RunRow run{.wave = 5, .start_wave = 5};
    listener.sees(run);
    CHECK(listener.input.music == Music::none);
    run.stage = waves::Stage::fight;
    CHECK(listener.sees(run) == Effects{&sfx::fight});
    CHECK(listener.input.music == Music::match);

    const auto gain_of = [&](Cell id, double distance) {
        listener.sees(run, waves::SeatRow{.watching = 1},
                      waves::DroneRow{.x = waves::to_cells(2000), .seat = 1},
                      waves::BoltRow{.id = id, .x = waves::to_cells(2000 + distance)});
        return listener.input.cues.empty() ? 0 : listener.input.cues.front().gain;
    };
    CHECK(gain_of(1, 100) == 1);
    CHECK(gain_of(1, 100) == 0);
    CHECK(gain_of(2, 625) == doctest::Approx(0.5));
    CHECK(gain_of(3, 1100) == 0);
}

TEST_CASE("near-miss calls only the player whose turn it is, and tells the loser from the rest") {
    for (const int seat : {0, 1}) {
        Listener listener(near_miss::game_id, near_miss::schema(), {seat});
        listener.director.preroll(1);
        listener.end_frame();
        CHECK(listener.sees(near_miss::RoundRow{}) ==
              (seat == 0 ? Effects{&near_miss::sfx::your_turn} : Effects{}));
        CHECK(listener.input.music == Music::match);
        listener.happens(near_miss::EventKind::contact, 0);
        CHECK(listener.sees(near_miss::RoundRow{.stage = near_miss::Stage::contact}) ==
              Effects{&near_miss::sfx::contact, seat == 0 ? &sfx::round_lost : &sfx::round_won});
    }
}

}  // namespace
}  // namespace periapsis::audio
