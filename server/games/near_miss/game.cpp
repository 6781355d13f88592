#include "server/games/near_miss/game.h"

#include "common/base/number.h"
#include "server/games/dialled_game.h"

namespace periapsis::near_miss {
namespace {

Seat seat_for(const SeatSetup& setup) {
    const Bot bot = setup.bot == "glancing"  ? Bot::glancing
                    : setup.bot == "reading" ? Bot::reading
                    : setup.bot == "copycat" ? Bot::copycat
                                             : Bot::random;
    return {setup.use, bot, setup.occupant};
}

class RoundMatch final : public Match {
public:
    RoundMatch(const Dials& dials, const MatchSetup& setup) : round_(start(dials, setup)) {}

    void step(std::span<const Input> inputs, std::vector<Event>& events) override {
        near_miss::step(round_, inputs);
        events.insert(events.end(), round_.events.begin(), round_.events.end());
        round_.events.clear();
    }

    void change_seat(int seat, const SeatSetup& setup) override {
        near_miss::change_seat(round_, seat, seat_for(setup));
    }
    void change_options(const Options& options) override { round_.is_live = options.at("field") == "live"; }

    std::optional<std::string> command(int seat, const Command& command) override {
        const std::vector<std::int32_t>& given = command.arguments;
        if (command.kind != drop_command) return "Near-miss has no such command.";
        if (given.size() != 4) return "A drop needs a spot, a direction and a moment.";
        return drop(round_,
                    {.x = given[0], .y = given[1], .heading = given[2], .since = given[3], .seat = seat});
    }

    SeatSet viewpoint(SeatSet /*viewers_seats*/) const override { return 0; }
    void view(SeatSet /*viewpoint*/, View& view) const override { write_view(round_, view); }
    bool is_over() const override { return round_.stage == Stage::over; }

    std::vector<Standing> standings() const override {
        std::vector<Standing> standings;
        for (int seat = 0; seat < seat_count; ++seat) {
            if (round_.seats[seat].use == SeatSetup::Use::off) continue;
            standings.push_back(
                {seat, seat, static_cast<int>(std::ranges::count(round_.balls, seat, &BallRow::seat)),
                 round_.has_ended() && seat != loser(round_), !round_.seats[seat].is_persons()});
        }
        return standings;
    }

    // The room keeps the tally, so the checkpoint needs only who goes first.
    Checkpoint save() const override { return {{"first_turn", {round_.first_turn}}}; }
    void restore(const Checkpoint& checkpoint) override {
        const int seat = saved_numbers(checkpoint, "first_turn", 1, 0, seat_count - 1)[0];
        if (round_.seats[seat].use != SeatSetup::Use::off) round_.turn = round_.first_turn = seat;
    }

    std::vector<Figure> figures() const override {
        const std::int64_t balls = std::ssize(round_.balls);
        return {{.name = "median_balls", .values = {balls}, .over_matches = Figure::Over::median},
                {.name = "mean_balls", .values = {balls}, .over_matches = Figure::Over::mean},
                {.name = "filled_share",
                 .values = {loser(round_) == nobody ? 1 : 0},
                 .over_matches = Figure::Over::mean}};
    }

    std::uint64_t state_hash() const override { return hash_of(round_); }

private:
    Round round_;
};

}  // namespace

const GameInfo& game_info() {
    static const GameInfo info{
        .id = std::string(game_id),
        .title = "Near-miss",
        .min_seats = 2,
        .max_seats = seat_count,
        .usual_seats = 2,
        .options = {{.key = "field",
                     .label = "Between turns",
                     .choices = {{"live", "Live field"}, {"frozen", "Frozen field"}},
                     .changes_in_match = true},
                    {.key = "think",
                     .label = "Bots think for",
                     .choices = {{"1", "1 s"}, {"0", "No time"}, {"2", "2 s"}, {"5", "5 s"}, {"10", "10 s"}},
                     .range = NumberRange{0, 10},
                     .sim_default = "0"},
                    {.key = "aim_error",
                     .label = "Copycat's aim",
                     .choices = {{"3", "Within 3°"},
                                 {"0", "Exact"},
                                 {"1", "Within 1°"},
                                 {"8", "Within 8°"},
                                 {"20", "Within 20°"}},
                     .range = NumberRange{0, 180}}},
        .bots = {{"glancing", "Glancer"},
                 {"random", "Gambler"},
                 {"reading", "Reader"},
                 {"copycat", "Copycat"}},
        .schema = schema(),
    };
    return info;
}

Round start(const Dials& dials, const MatchSetup& setup) {
    const auto number = [&setup](const char* key) {
        return parse_number(key, setup.options.at(key), 0.0, 180.0);
    };
    Round round{.dials = &dials,
                .is_live = setup.options.at("field") == "live",
                .think_ticks = to_ticks(number("think")),
                .aim_error = radians(number("aim_error")),
                .random = Random(setup.seed),
                .tick = setup.start_tick};
    round.copied_heading = round.random.between(0, full_turn);
    std::vector<int> playing;
    for (int seat = 0; seat < seat_count; ++seat) {
        round.seats[seat] = seat_for(setup.seats.at(seat));
        if (round.seats[seat].use != SeatSetup::Use::off) playing.push_back(seat);
    }
    round.turn = round.first_turn = playing.at(setup.matches_before % playing.size());
    return round;
}

std::unique_ptr<Game> make_game() {
    return std::make_unique<DialledGame<Dials, RoundMatch>>(game_info());
}

}  // namespace periapsis::near_miss
