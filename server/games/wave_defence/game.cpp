#include "server/games/wave_defence/game.h"

#include "server/games/dialled_game.h"
#include "server/games/wave_defence/advice.h"
#include "server/games/wave_defence/maps.h"
#include "server/games/wave_defence/mission.h"
#include "server/games/wave_defence/upgrades.h"
#include "server/games/wave_defence/waves.h"

namespace periapsis::wave_defence {
namespace {

constexpr int max_wave = 10'000;
constexpr int max_score = 1'000'000'000;

std::string key_of(const char* name, int seat) {
    return name + std::to_string(seat);
}

std::optional<Offer> saved_offer(const Checkpoint& checkpoint, int seat) {
    const std::string key = key_of("offer_", seat);
    if (!checkpoint.contains(key)) return std::nullopt;
    Offer offer{};
    std::ranges::transform(saved_numbers(checkpoint, key, offer_count, 0, upgrade_count - 1), offer.begin(),
                           [](int number) { return static_cast<Upgrade>(number); });
    return offer;
}

class RunMatch final : public Match {
public:
    RunMatch(const Dials& dials, const MatchSetup& setup) : run_(start(dials, setup)) {}

    void step(std::span<const Input> inputs, std::vector<Event>& events) override {
        wave_defence::step(run_, inputs);
        events.insert(events.end(), run_.events.begin(), run_.events.end());
        run_.events.clear();
    }

    void change_seat(int seat, const SeatSetup& setup) override {
        wave_defence::change_seat(run_, seat, setup);
    }

    std::optional<std::string> command(int seat, const Command& command) override {
        if (command.kind == autoplay_command && command.arguments.size() == 1) {
            set_autoplay(run_, seat, command.arguments[0] != 0);
            return std::nullopt;
        }
        if (command.kind != choose_upgrade_command || command.arguments.size() != 2)
            return "Wave defence has no such command.";
        return choose_upgrade(run_, seat, command.arguments[0], command.arguments[1]);
    }

    void change_options(const Options& options) override {
        run_.is_advised = is_advised(game_info(), options);
        if (!run_.is_advised) drop_advice(run_);
    }
    bool has_question() const override { return wave_defence::has_question(run_); }
    std::optional<Question> take_question() override { return wave_defence::take_question(run_); }
    Verdict take_advice(const Advice& advice) override { return wave_defence::take_advice(run_, advice); }

    SeatSet viewpoint(SeatSet viewers_seats) const override {
        return followed_by(run_, viewers_seats & ~with_insight) |
               (run_.graph ? viewers_seats & with_insight : 0);
    }
    void view(SeatSet viewpoint, View& view) const override { write_view(run_, viewpoint, view); }

    bool is_over() const override { return run_.stage == Stage::over; }

    std::vector<Standing> standings() const override {
        std::vector<Standing> standings;
        for (int seat = 0; seat < seat_count; ++seat) {
            const Record& record = run_.seats[seat].record;
            if (record.in_run)
                standings.push_back({seat, seat, record.score, is_completed(run_), run_.seats[seat].waits});
        }
        return standings;
    }

    Checkpoint save() const override {
        Checkpoint checkpoint{{"wave", {run_.wave}}, {"first_layout", {run_.first_layout}}};
        if (run_.mode == Mode::beacons) save_mission(run_, checkpoint);
        if (run_.used_autoplay) {
            for (const Seat& seat : run_.seats) checkpoint["autoplay"].push_back(seat.autoplay ? 1 : 0);
        }
        const bool is_cleared = run_.stage == Stage::choosing;
        if (is_cleared) checkpoint["cleared"] = {1};
        for (int seat = 0; seat < seat_count; ++seat) {
            const Record& record = is_cleared ? run_.seats[seat].record : run_.records_at_wave_start[seat];
            if (!record.in_run) continue;
            if (const std::optional<Offer>& offer = run_.seats[seat].offer) {
                for (const Upgrade upgrade : *offer)
                    checkpoint[key_of("offer_", seat)].push_back(static_cast<int>(upgrade));
            }
            checkpoint[key_of("health_", seat)] = {record.health};
            checkpoint[key_of("score_and_kills_", seat)] = {record.score, record.kills};
            checkpoint[key_of("upgrades_", seat)] = {record.upgrades.begin(), record.upgrades.end()};
        }
        return checkpoint;
    }

    void restore(const Checkpoint& checkpoint) override {
        const int wave = saved_numbers(checkpoint, "wave", 1, 1, max_wave)[0];
        run_.first_layout = saved_numbers(checkpoint, "first_layout", 1, 0, max_wave)[0];
        if (run_.mode == Mode::beacons) restore_mission(run_, checkpoint);
        run_.used_autoplay = checkpoint.contains("autoplay");
        const bool is_cleared = checkpoint.contains("cleared");
        // Every drone is alive at the start of a wave.
        const int least_health = is_cleared ? 0 : 1;
        for (int seat = 0; seat < seat_count; ++seat) {
            run_.seats[seat].autoplay =
                run_.used_autoplay && saved_numbers(checkpoint, "autoplay", seat_count, 0, 1)[seat] == 1;
            Record& record = run_.seats[seat].record = {};
            if (!checkpoint.contains(key_of("health_", seat))) continue;
            const std::vector<int> tally =
                saved_numbers(checkpoint, key_of("score_and_kills_", seat), 2, 0, max_score);
            const std::vector<int> levels =
                saved_numbers(checkpoint, key_of("upgrades_", seat), upgrade_count, 0, max_wave);
            record = {.in_run = true, .score = tally[0], .kills = tally[1]};
            for (std::size_t index = 0; index < upgrade_count; ++index) {
                record.upgrades[index] = std::min(levels[index], max_level(static_cast<Upgrade>(index)));
            }
            record.health =
                std::min(saved_numbers(checkpoint, key_of("health_", seat), 1, least_health, max_score)[0],
                         max_health(run_, record));
        }
        if (!is_cleared) return begin_wave(run_, wave);
        resume_choosing(run_, wave);
        for (int seat = 0; seat < seat_count; ++seat) {
            if (run_.seats[seat].record.in_run) run_.seats[seat].offer = saved_offer(checkpoint, seat);
        }
    }

    std::vector<Figure> figures() const override {
        return {{.name = "median_wave", .values = {run_.wave}, .over_matches = Figure::Over::median},
                {.name = "completed_share",
                 .values = {is_completed(run_) ? 1 : 0},
                 .over_matches = Figure::Over::mean}};
    }

    std::uint64_t state_hash() const override { return hash_of(run_); }

private:
    Run run_;
};

}  // namespace

const GameInfo& game_info() {
    static const GameInfo info{
        .id = std::string(game_id),
        .title = "Wave defence",
        .min_seats = 1,
        .max_seats = seat_count,
        .usual_seats = 1,
        .options =
            {{"mode", "Mission", {{"waves", "Hold out against waves"}, {"beacons", "Raid a maze"}}},
             {"robots",
              "Robots",
              {{"classic", "Classic"}, {"tactical", "Tactical"}, {"advised", "Advised by a model", true}}},
             {"difficulty", "Difficulty", {{"normal", "Normal"}, {"easy", "Easy"}, {"hard", "Hard"}}},
             {.key = "start_wave",
              .label = "Start at",
              .choices = {{"1", "Wave 1"},
                          {"5", "Wave 5"},
                          {"10", "Wave 10"},
                          {"15", "Wave 15"},
                          {"20", "Wave 20"},
                          {"30", "Wave 30"},
                          {"40", "Wave 40"},
                          {"50", "Wave 50"}},
              .range = NumberRange{1, 50, true}}},
        .bots = {{"pilot", "Wingman"}},
        .schema = schema(),
        .relative_cost =
            [](const Options& options) {
                const double base = options.at("mode") == "beacons" ? 4 : 1.5;
                return (base + 0.1 * (std::stoi(options.at("start_wave")) - 1)) *
                       (options.at("robots") == "classic" ? 1 : 1.2);
            },
    };
    return info;
}

Run start(const Dials& dials, const MatchSetup& setup) {
    const std::string& difficulty = setup.options.at("difficulty");
    Run run{.dials = &dials,
            .difficulty = difficulty == "easy"   ? Difficulty::easy
                          : difficulty == "hard" ? Difficulty::hard
                                                 : Difficulty::normal,
            .mode = setup.options.at("mode") == "beacons" ? Mode::beacons : Mode::waves,
            .ai_mode = setup.options.at("robots") == "classic" ? AiMode::classic : AiMode::tactical,
            .is_advised = is_advised(game_info(), setup.options),
            .start_wave = std::stoi(setup.options.at("start_wave")),
            .random = Random(setup.seed),
            .tick = setup.start_tick};
    run.first_layout = run.random.below(static_cast<int>(layouts().size()));
    run.ai.seed = setup.seed;
    if (run.mode == Mode::beacons) run.mission.seed = run.random.below(max_maze_seed);
    for (int seat = 0; seat < seat_count; ++seat) {
        run.seats[seat] = {.use = setup.seats.at(seat).use, .occupant = setup.seats.at(seat).occupant};
    }
    begin_wave(run, run.start_wave);
    return run;
}

std::unique_ptr<Game> make_game() {
    return std::make_unique<DialledGame<Dials, RunMatch>>(game_info());
}

}  // namespace periapsis::wave_defence
