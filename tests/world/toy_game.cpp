#include "tests/world/toy_game.h"

#include <stdexcept>
#include <utility>

namespace periapsis::toy {
namespace {

class ToyMatch final : public Match {
public:
    explicit ToyMatch(const MatchSetup& setup) : tick_(setup.start_tick) {
        for (const SeatSetup& seat : setup.seats)
            seats_.push_back({.id = static_cast<Cell>(seats_.size()), .use = seat.use});
    }

    void step(std::span<const Input> inputs, std::vector<Event>& events) override {
        ++tick_;
        for (SeatRow& seat : seats_) {
            if (seat.use != SeatSetup::Use::person) continue;
            seat.held = static_cast<Cell>(inputs[seat.id].held);
            seat.presses += inputs[seat.id].pressed != 0 ? 1 : 0;
        }
        for (const Cell amount : std::exchange(added_, {})) events.push_back({.tick = tick_, .x = amount});
    }

    std::optional<std::string> command(int seat, const Command& command) override {
        if (command.kind == refuse) return "No.";
        if (command.kind == fail) throw std::logic_error("the toy broke");
        if (command.kind == finish) winner_ = seat;
        last_kind_ = command.kind;
        for (const Cell amount : command.arguments) {
            seats_[seat].sum += amount;
            added_.push_back(amount);
        }
        return std::nullopt;
    }

    void change_seat(int seat, const SeatSetup& setup) override { seats_[seat].use = setup.use; }
    SeatSet viewpoint(SeatSet /*viewers_seats*/) const override { return 0; }
    void view(SeatSet /*viewpoint*/, View& view) const override {
        if (last_kind_ == break_viewing) throw std::logic_error("the toy cannot be seen");
        for (const SeatRow& seat : seats_) view.add(seat);
    }
    bool is_over() const override { return winner_.has_value(); }
    std::vector<Standing> standings() const override {
        std::vector<Standing> standings;
        for (const SeatRow& seat : seats_) {
            if (seat.use != SeatSetup::Use::off)
                standings.push_back({seat.id, seat.id, seat.sum, seat.id == winner_});
        }
        return standings;
    }
    Checkpoint save() const override {
        if (last_kind_ == break_saving) throw std::logic_error("the toy cannot be saved");
        return {{"sum", {seats_[0].sum}}};
    }
    void restore(const Checkpoint& checkpoint) override {
        seats_[0].sum = saved_numbers(checkpoint, "sum", 1, 0, 1000)[0];
    }
    std::vector<Figure> figures() const override { return {}; }
    std::uint64_t state_hash() const override { return tick_; }

private:
    Tick tick_;
    std::vector<SeatRow> seats_;
    std::vector<Cell> added_;
    std::optional<int> winner_;
    std::uint32_t last_kind_ = add;
};

class ToyGame final : public Game {
public:
    explicit ToyGame(const std::string& id) { info_.id = id; }

    const GameInfo& info() const override { return info_; }
    const std::vector<Dial>& dials() const override { return dials_; }
    std::unique_ptr<Match> start(const MatchSetup& setup) const override {
        return std::make_unique<ToyMatch>(setup);
    }

private:
    GameInfo info_{.title = "Toy",
                   .min_seats = 1,
                   .max_seats = 3,
                   .options = {{"colour", "Colour", {{"red", "Red"}, {"blue", "Blue"}, {"gold", "Gold"}}}},
                   .bots = {{"idle", "Idle"}, {"lazy", "Lazy"}},
                   .schema = {{"seats", {{"held"}, {"presses"}, {"sum"}, {"use"}}}},
                   .relative_cost = [](const Options& options) {
                       return options.at("colour") == "gold" ? gold_cost : 1;
                   }};
    std::vector<Dial> dials_;
};

}  // namespace

std::unique_ptr<Game> make_game(const std::string& id) {
    return std::make_unique<ToyGame>(id);
}

}  // namespace periapsis::toy
