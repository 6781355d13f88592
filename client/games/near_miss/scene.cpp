// Near-miss, as the client offers and draws it.
#include <fmt/format.h>

#include "client/games/catalog.h"
#include "client/games/near_miss/aiming.h"
#include "client/gfx/effects.h"

namespace periapsis::near_miss {
namespace {

// After a drop, the turn counts as taken until the picture shows it, or for this long if it was refused.
constexpr double answer_s = 1;
constexpr Vec2 message_place{640, 696};
constexpr Shortcut freeze_shortcut{"freeze", "Live or frozen field", sf::Keyboard::L};

Hints aiming_hints(const Keys& keys, int /*player*/, int /*players*/) {
    const ControlNames names = keys.plays_by_pad(0, 1)
                                   ? keys.names_for(0, 1)
                                   : ControlNames{keys.group_names(1).move, keys.group_names(0).first};
    return {{"Drag", "aim"},
            {names.move, "place"},
            {names.first + " + " + names.move, "aim"},
            {"Let go", "drop"}};
}

void draw_players(const Ui& ui, const SceneFrame& frame, const Board& board) {
    const std::vector<SeatRow> seats = frame.picture.view.rows<SeatRow>();
    const auto count = static_cast<double>(std::min<std::size_t>(seats.size(), seat_count));
    const double pitch = std::min(220.0, (field_box.width + 8) / count);
    Box chip{page_centre.x - (pitch * count - 8) / 2, 12, pitch - 8, 54};
    for (const SeatRow& seat : std::span(seats).first(static_cast<std::size_t>(count))) {
        const SeatLabel& label = frame.seat(seat.id);
        const Colour colour = palette::side(seat.id);
        const bool has_turn = seat.id == board.round.turn && board.round.stage <= Stage::window;
        ui.canvas().fill(chip, solid(mix(palette::panel, colour, has_turn ? 0.22 : 0), 0.9));
        ui.rect(chip, {.alpha = 0}, has_turn ? colour : palette::edge.faded(0.6), 3);
        draw_ball(ui.canvas(), chip.from_left(26), 13, seat.id, colour);
        const char* who = label.is_away                                  ? "away · "
                          : label.is_person && seat.bot != 0             ? "next round · "
                          : label.controls && frame.my_seats.size() == 1 ? "you · "
                                                                         : "";
        ui.text(chip.from_left(50) - Vec2(0, 10), label.name,
                {.colour = has_turn ? palette::white : palette::text, .max_width = chip.width - 58});
        ui.text(chip.from_left(50) + Vec2(0, 13), fmt::format("{}{} lost", who, label.losses),
                {Font::small, palette::quiet, Align::left, chip.width - 58});
        chip.x += pitch;
    }
}

class RoundScene final : public Scene {
public:
    explicit RoundScene(const SharedDials& dials)
        : window_s_(std::max(0.1, dial_value(dials, "window_s"))),
          max_balls_(static_cast<int>(dial_value(dials, "max_balls"))) {}

    void draw(const Ui& ui, const SceneFrame& frame) override {
        const Board board(frame.picture);
        for (const Event& event : frame.picture.events) play(event, board);
        effects_.advance(ui.step_s(), [](Vec2) { return Vec2(0); });
        if (board.round.stage >= Stage::contact) summary_ = summary_of(frame, board);

        Canvas& canvas = ui.canvas();
        draw_edges(canvas, board.round.runs == 0 && board.round.stage == Stage::aiming, ui.time_s());
        canvas.set_transform({field_transform.origin + effects_.shake_offset(), field_transform.scale},
                             field_box);
        // Someone else's aim comes through the server. Our own is drawn from the mouse, in control().
        const std::vector<AimRow> aims = frame.picture.view.rows<AimRow>();
        if (!aims.empty() && !frame.seat(board.round.turn).controls) {
            const AimRow& aim = aims.front();
            const Vec2 spot = wrapped(Vec2(aim.x, aim.y));
            draw_preview(
                canvas, board,
                {spot,
                 aim.has_line != 0 ? std::optional(from_steps(aim.heading, preview_steps)) : std::nullopt,
                 board.round.turn, board.is_legal(board.ball_at(spot, 0))});
        }
        effects_.draw(canvas);
        draw_balls(canvas, board, window_s_, ui.time_s());
        canvas.set_transform();
        draw_players(ui, frame, board);
        draw_words(ui, frame, board);
    }

    void control(const Ui& ui, const SceneFrame& frame, SceneOutput& output) override {
        const Board board(frame.picture);
        const Keys& keys = ui.keys();
        if (keys.was_pressed(freeze_shortcut))
            output.option = {"field", board.round.is_live != 0 ? "frozen" : "live"};
        if (keys.was_pressed(rematch_shortcut)) output.next = Next::rematch;
        if (keys.was_pressed(line_up_shortcut)) output.next = Next::lobby;

        const std::optional<int> player = player_on_turn(ui, frame, board);
        const auto aimed =
            aiming_.read(ui, player.value_or(0), std::max(1, static_cast<int>(output.inputs.size())));
        if (!aimed || !player || frame.is_covered) return;
        const BallRow ball = board.ball_at(aimed->spot, aimed->angle.value_or(0));
        ui.canvas().set_transform(field_transform, field_box);
        draw_preview(ui.canvas(), board, {aimed->spot, aimed->angle, board.round.turn, board.is_legal(ball)});
        ui.canvas().set_transform();
        output.inputs[*player] = {.held = aimed->angle ? line_button : 0,
                                  .aim = Aim::pointer,
                                  .aim_angle = aimed->angle.value_or(0),
                                  .point = aimed->spot};

        if (aimed->angle && board.is_legal(ball)) error_.second = -2;
        if (!aimed->is_released) return;
        if (!aimed->angle || !board.is_legal(ball)) {
            error_ = {
                aimed->angle ? "Another ball was on that spot" : "Hold, and drag the way that it should go",
                ui.time_s()};
            return;
        }
        output.commands.emplace_back(*player, Board::drop(ball));
        dropped_ = {board.balls.size(), ui.time_s()};
    }

    std::optional<Summary> summary() const override { return summary_; }

private:
    std::optional<int> player_on_turn(const Ui& ui, const SceneFrame& frame, const Board& board) const {
        const auto mine = std::ranges::find(frame.my_seats, board.round.turn);
        const std::vector<SeatRow> seats = frame.picture.view.rows<SeatRow>();
        const SeatRow* seat = find_by_id(seats, board.round.turn);
        const bool has_dropped =
            dropped_.first == board.balls.size() && ui.time_s() - dropped_.second < answer_s;
        if (board.round.stage != Stage::aiming || mine == frame.my_seats.end() || seat == nullptr ||
            seat->bot != 0 || has_dropped)
            return std::nullopt;
        return static_cast<int>(mine - frame.my_seats.begin());
    }

    void play(const Event& event, const Board& board) {
        const Vec2 place = Vec2(event.x, event.y) / cells_per_px;
        if (event.kind == static_cast<Cell>(EventKind::dropped))
            effects_.wave(place, 46, 0.45, palette::side(event.subject));
        if (event.kind == static_cast<Cell>(EventKind::contact)) {
            effects_.wave(place, 300, 0.9, palette::danger);
            effects_.burst(place, 90, 520, palette::side(event.subject));
            effects_.shake(8);
        }
        if (event.kind != static_cast<Cell>(EventKind::filled)) return;
        for (std::size_t index = 0; index < board.balls.size(); ++index) {
            effects_.burst(board.courses[index].at(board.moment), 30, 300,
                           palette::side(board.balls[index].seat));
        }
    }

    static Summary summary_of(const SceneFrame& frame, const Board& board) {
        const auto earlier = std::ranges::find(board.balls, board.round.earlier, &BallRow::id);
        const auto later = std::ranges::find(board.balls, board.round.later, &BallRow::id);
        if (earlier == board.balls.end() || later == board.balls.end())
            return {"FULL BOARD", "No contact. Everyone wins", true};
        const std::vector<SeatRow> seats = frame.picture.view.rows<SeatRow>();
        const bool is_inherited =
            frame.seat(later->seat).is_person && std::ranges::any_of(seats, [&later](const SeatRow& seat) {
                return seat.id == later->seat && seat.bot != 0;
            });
        const std::string loser = is_inherited ? "A bot" : frame.seat(later->seat).name;
        const std::string other =
            earlier->seat == later->seat ? "their own" : frame.seat(earlier->seat).name + "'s";
        return {"CONTACT",
                fmt::format("{} is out: their ball {} met {} ball {}", loser, later->id + 1LL, other,
                            earlier->id + 1LL),
                true};
    }

    void draw_words(const Ui& ui, const SceneFrame& frame, const Board& board) const {
        const RoundRow& round = board.round;
        ui.text({56, 350}, std::to_string(board.balls.size()), {Font::heading, palette::text, Align::centre});
        ui.text({56, 382}, fmt::format("of {} balls", max_balls_),
                {Font::small, palette::quiet, Align::centre});
        ui.text({1224, 350}, round.is_live != 0 ? "Live field" : "Frozen field",
                {.align = Align::centre, .max_width = 102});
        if (frame.is_owner)
            ui.text({1224, 376},
                    ui.keys().bindings().name(freeze_shortcut) + (round.is_live != 0 ? ": freeze" : ": thaw"),
                    {Font::small, palette::quiet, Align::centre});
        if (frame.is_covered) return;
        if (summary_) {
            for (std::size_t index = 0; index < board.balls.size(); ++index) {
                const BallRow& ball = board.balls[index];
                if (ball.id != round.earlier && ball.id != round.later) continue;
                ui.text(field_transform(board.courses[index].at(board.moment)) +
                            Vec2(0, ball.id == round.later ? -26 : 26),
                        std::to_string(ball.id + 1LL), {Font::small, palette::white, Align::centre});
            }
            // The banner goes in the half of the field away from the balls that touched.
            const bool is_high = round.later >= 0 && round.later < std::ssize(board.courses) &&
                                 board.courses[round.later].at(board.moment).y < field_size.y / 2;
            ui.banner({page_centre.x, is_high ? 560.0 : 190.0}, summary_->line, Font::heading,
                      round.later == nobody ? palette::good : palette::text);
            if (frame.is_replay) return;
            return ui.hints(message_place,
                            {{ui.keys().bindings().name(rematch_shortcut), "rematch"},
                             {ui.keys().bindings().name(line_up_shortcut), "new line-up"}},
                            palette::accent);
        }
        if (round.stage != Stage::aiming) return;
        const std::string& name = frame.seat(round.turn).name;
        const bool is_mine = !frame.is_replay && player_on_turn(ui, frame, board).has_value();
        std::string words = is_mine && frame.my_seats.size() == 1 ? "Your turn" : name + "'s turn";
        if (is_mine) words += ": press, drag to aim, and let go";
        const bool is_late = round.seconds_left > 0 && round.seconds_left <= 5;
        if (round.seconds_left > 0 && !is_late) words += fmt::format(" · {} s", round.seconds_left);
        if (is_late)
            ui.banner({page_centre.x, 120}, fmt::format("A random drop in {}", round.seconds_left),
                      Font::heading, palette::ember);
        const bool shows_error = ui.time_s() - error_.second < 2;
        ui.text(message_place, shows_error ? error_.first : words,
                {Font::body, shows_error ? palette::ember : palette::text, Align::centre, 760});
        if (is_mine && board.balls.size() < frame.picture.view.rows<SeatRow>().size()) {
            ui.hints({page_centre.x, 640}, aiming_hints(ui.keys(), 0, 1), palette::quiet);
        }
    }

    double window_s_;
    int max_balls_;
    Effects effects_;
    Aiming aiming_;
    // The ball count at our last drop, and why our last release was refused, each with its time.
    std::pair<std::size_t, double> dropped_{0, -answer_s};
    std::pair<std::string, double> error_{"", -2};
    std::optional<Summary> summary_;
};

}  // namespace

ClientGame client_game() {
    return {
        .id = game_id,
        .title = "Near-miss",
        .motto = "Add a ball. Touch nothing.",
        .summary =
            "Take turns to drop a ball. Balls never stop, and the edges wrap round. When two touch, whoever "
            "dropped the later one is out. To pass one mouse round, press 2 to 6 for the number of players.",
        .score_heading = "Balls",
        .tally = TallyKind::losses,
        .takes_turns = true,
        .lessons = lessons(),
        .shortcuts = {freeze_shortcut},
        .hints = aiming_hints,

        .draw_token = [](Canvas& canvas, Vec2 centre, int seat,
                         Colour colour) { draw_ball(canvas, centre, 14, seat, colour); },
        .make_scene = [](const SharedDials& dials) -> std::unique_ptr<Scene> {
            return std::make_unique<RoundScene>(dials);
        }};
}

}  // namespace periapsis::near_miss
