#include "server/games/black_hole/game.h"

#include <algorithm>

#include "common/base/prefetch.h"
#include "server/games/black_hole/advice.h"
#include "server/games/black_hole/rounds.h"
#include "server/games/dialled_game.h"

namespace periapsis::black_hole {
namespace {

bool has_waiting_newcomer(const Seat& seat) {
    return seat.next_pilot.occupant != 0 && seat.next_pilot.occupant != seat.pilot.occupant;
}

// A 0 or a 1 for each seat, or none if the checkpoint lacks the key.
std::vector<int> saved_flags(const Checkpoint& checkpoint, const std::string& key) {
    return checkpoint.contains(key) ? saved_numbers(checkpoint, key, seat_count, 0, 1) : std::vector<int>();
}

class ArenaMatch final : public Match {
public:
    ArenaMatch(const Dials& dials, const MatchSetup& setup) : arena_(start(dials, setup)) {}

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

    void change_options(const Options& options) override {
        arena_.is_advised = is_advised(game_info(), options);
    }
    bool has_question() const override { return black_hole::has_question(arena_); }
    std::optional<Question> take_question() override { return black_hole::take_question(arena_); }
    Verdict take_advice(const Advice& advice) override { return black_hole::take_advice(arena_, advice); }

    SeatSet viewpoint(SeatSet /*viewers_seats*/) const override { return 0; }
    void view(SeatSet /*viewpoint*/, View& view) const override { write_view(arena_, view); }
    void prefetch() const override {
        prefetch_memory(arena_);
        prefetch_memory(arena_.bullets);
    }
    bool is_over() const override { return arena_.stage == Stage::over; }

    std::vector<Standing> standings() const override {
        std::vector<Standing> standings;
        for (int number = 0; number < seat_count; ++number) {
            const Seat& seat = arena_.seats[number];
            const int score = arena_.scores[seat.side];
            if (!seat.pilot.is_off())
                standings.push_back(
                    {number, seat.side, score, score >= arena_.dials->wins, has_waiting_newcomer(seat)});
        }
        return standings;
    }

    Checkpoint save() const override {
        const bool is_under_way = arena_.stage == Stage::countdown || arena_.stage == Stage::play;
        Checkpoint checkpoint{{"rounds_played", {arena_.round - (is_under_way ? 1 : 0)}},
                              {"scores", {arena_.scores.begin(), arena_.scores.end()}}};
        for (const Seat& seat : arena_.seats) {
            // Which seat moves to an empty team depends on who is a person, which can change in mid-match, so
            // the sides are saved.
            if (arena_.teams) checkpoint["sides"].push_back(seat.side);
            // Saved only once the match is decided. Before that, a restart begins a new round, which the
            // newcomer flies.
            if (is_decided(arena_)) checkpoint["waiting"].push_back(has_waiting_newcomer(seat) ? 1 : 0);
        }
        return checkpoint;
    }

    void restore(const Checkpoint& checkpoint) override {
        constexpr int max_rounds = 1'000'000;
        const int rounds = saved_numbers(checkpoint, "rounds_played", 1, 0, max_rounds)[0];
        std::ranges::copy(saved_numbers(checkpoint, "scores", seat_count, 0, rounds), arena_.scores.begin());
        arena_.round = rounds;
        const std::vector<int> sides = saved_flags(checkpoint, "sides");
        for (std::size_t seat = 0; arena_.teams && seat < sides.size(); ++seat)
            arena_.seats[seat].side = sides[seat];
        if (!is_decided(arena_)) return begin_round(arena_);

        arena_.stage = Stage::over;
        const std::vector<int> waiting = saved_flags(checkpoint, "waiting");
        for (std::size_t seat = 0; seat < waiting.size(); ++seat) {
            if (waiting[seat] == 1) arena_.seats[seat].pilot = {.use = SeatSetup::Use::bot};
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

    std::uint64_t state_hash() const override { return hash_of(arena_); }

private:
    Arena arena_;
};

}  // namespace

std::unique_ptr<Game> make_game() {
    return std::make_unique<DialledGame<Dials, ArenaMatch>>(game_info());
}

}  // namespace periapsis::black_hole
