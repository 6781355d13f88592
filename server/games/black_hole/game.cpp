#include "server/games/black_hole/game.h"

#include <algorithm>
#include <stdexcept>

#include "server/games/black_hole/rounds.h"
#include "server/games/black_hole/setup.h"
#include "server/games/black_hole/view.h"
#include "server/games/state_hash.h"

namespace periapsis::black_hole {
namespace {

class ArenaMatch final : public Match {
public:
    explicit ArenaMatch(Arena arena) : arena_(std::move(arena)) {}

    void step(std::span<const Input> inputs, std::vector<Event>& events) override {
        black_hole::step(arena_, inputs);
        events.insert(events.end(), arena_.events.begin(), arena_.events.end());
        arena_.events.clear();
    }

    void change_seat(int seat, const SeatSetup& setup) override {
        change_pilot(arena_, seat, pilot_for(setup));
    }

    std::optional<std::string> command(int /*seat*/, const Command& /*command*/) override {
        return "The arena takes no commands.";
    }

    SeatSet viewpoint(SeatSet /*viewers_seats*/) const override { return 0; }
    void view(SeatSet /*viewpoint*/, View& view) const override { write_view(arena_, view); }
    bool is_over() const override { return arena_.stage == Stage::over; }

    std::vector<Standing> standings() const override {
        std::vector<Standing> standings;
        for (int number = 0; number < seat_count; ++number) {
            const Seat& seat = arena_.seats[number];
            const int score = arena_.scores[seat.side];
            if (!seat.pilot.is_off())
                standings.push_back({number, seat.side, score, score >= arena_.dials->wins});
        }
        return standings;
    }

    Checkpoint save() const override {
        const bool is_under_way = arena_.stage == Stage::countdown || arena_.stage == Stage::play;
        return {{"rounds_played", {arena_.round - (is_under_way ? 1 : 0)}},
                {"scores", {arena_.scores.begin(), arena_.scores.end()}}};
    }

    void restore(const Checkpoint& checkpoint) override {
        constexpr std::int64_t max_rounds = 1'000'000;
        const auto& rounds = checkpoint.at("rounds_played");
        const auto& scores = checkpoint.at("scores");
        const auto is_count = [](std::int64_t value) { return value >= 0 && value <= max_rounds; };
        if (rounds.size() != 1 || !is_count(rounds[0]) || scores.size() != seat_count ||
            !std::ranges::all_of(scores, is_count) || std::ranges::max(scores) > rounds[0]) {
            throw std::runtime_error("the checkpoint's rounds or scores are out of range");
        }
        arena_.round = static_cast<int>(rounds[0]);
        for (int side = 0; side < seat_count; ++side) arena_.scores[side] = static_cast<int>(scores[side]);
        if (std::ranges::max(arena_.scores) >= arena_.dials->wins) {
            arena_.stage = Stage::over;
        } else {
            begin_round(arena_);
        }
    }

    std::vector<Figure> figures() const override {
        Figure wins{.name = "wins", .by_seat = true};
        Figure unforced{.name = "unforced_deaths", .by_seat = true};
        Figure pulses{.name = "pulses", .by_seat = true};
        for (const Standing& standing : standings()) {
            wins.values.push_back(standing.won ? 1 : 0);
            unforced.values.push_back(arena_.seats[standing.seat].unforced_deaths);
            pulses.values.push_back(arena_.seats[standing.seat].pulses);
        }
        return {wins, {"rounds", {arena_.round}}, unforced, pulses};
    }

    std::uint64_t state_hash() const override {
        StateHash hash;
        hash.add(arena_.tick);
        hash.add(arena_.hole_radius);
        hash.add(Random(arena_.random).bits());
        for (const Seat& seat : arena_.seats) {
            hash.add(arena_.scores[seat.side]);
            hash.add(seat.ship.position);
            hash.add(seat.ship.velocity);
            hash.add(seat.ship.charge);
        }
        return hash.value();
    }

private:
    Arena arena_;
};

class ArenaGame final : public Game {
public:
    const GameInfo& info() const override { return game_info(); }
    const std::vector<Dial>& dials() const override { return list_; }

    std::unique_ptr<Match> start(const MatchSetup& setup) const override {
        return std::make_unique<ArenaMatch>(black_hole::start(dials_, setup));
    }

private:
    Dials dials_;
    std::vector<Dial> list_ = list_dials(dials_);
};

}  // namespace

std::unique_ptr<Game> make_game() {
    return std::make_unique<ArenaGame>();
}

}  // namespace periapsis::black_hole
