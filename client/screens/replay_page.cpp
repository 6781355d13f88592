// The page that plays one replay.
#include <fmt/format.h>

#include <optional>

#include "client/audio/director.h"
#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/replay/cursor.h"
#include "client/screens/page.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

constexpr int slowest_pace = -3;
constexpr int fastest_pace = 3;
constexpr double skip_ticks = 5 * ticks_per_second;
// The match is shrunk to fit above the controls.
constexpr Transform picture_transform{{640 * 0.14, 2}, 0.86};
constexpr Box controls_panel{40, 626, 1200, 86};
constexpr Box seek_bar{120, 634, 950, 28};

std::unique_ptr<Scene> scene_for(const ReplayCursor& cursor) {
    try {
        return make_scene(*cursor.picture().match);
    } catch (const CannotShowMatch&) {
        throw ReplayError("this replay is of a game that your release cannot show");
    }
}

class ReplayPage final : public Page {
public:
    // Throws if the file cannot be played.
    explicit ReplayPage(const std::filesystem::path& file);

    bool show(const Ui& ui) override;
    std::string title() const override { return "replay"; }
    bool is_playing() const override { return !is_paused_; }

private:
    enum class Action { back, pause, rewind, skip, step_back, step, slower, faster };

    std::optional<Action> show_controls(const Ui& ui);
    void show_bar(const Ui& ui);
    void act(Action action);
    void seek(double position);
    void draw_match(const Ui& ui);

    ReplayCursor cursor_;
    std::unique_ptr<Scene> scene_;
    bool is_paused_ = false;
    bool shows_insight_ = false;
    // The speed is 2 to this power.
    int pace_ = 0;
    // How many ticks to step in this frame, while paused.
    double step_ticks_ = 0;
    std::optional<double> dragged_to_;

    std::string problem_;
};

ReplayPage::ReplayPage(const std::filesystem::path& file)
    : cursor_(ReplayReader(file)), scene_(scene_for(cursor_)) {}

bool ReplayPage::show(const Ui& ui) {
    draw_stars(ui.canvas(), ui.time_s());
    try {
        const bool runs = !is_paused_ && !dragged_to_;
        cursor_.advance(runs ? std::ldexp(ui.step_s() * ticks_per_second, pace_) : step_ticks_);
        ui.draw_within(picture_transform, [&] { draw_match(ui); });
    } catch (const std::exception& error) {
        problem_ = as_sentence(error.what());
    }
    step_ticks_ = 0;
    if (!problem_.empty() || cursor_.position() >= cursor_.length()) is_paused_ = true;
    if (!problem_.empty()) ui.banner({page_centre.x, 590}, problem_, Font::body, palette::danger);

    const std::optional<Action> action = show_controls(ui);
    if (action) act(*action);
    return action == Action::back || ui.wants_back();
}

void ReplayPage::draw_match(const Ui& ui) {
    if (toggles_insight(ui.keys(), cursor_.picture().match->game)) shows_insight_ = !shows_insight_;
    const Roster& roster = cursor_.roster();
    const SceneFrame frame{.picture = cursor_.picture(),
                           .seats = labels_of(roster, ui.keys()),
                           .my_seats = roster.my_seats,
                           .is_replay = true,
                           .shows_insight = shows_insight_};
    scene_->draw(ui, frame);
    ui.sound().match(cursor_.picture(), frame.my_seats, is_paused_ || dragged_to_);
}

// These are not Ui's buttons, which would take the arrows and Space to move and press the focus.
std::optional<ReplayPage::Action> ReplayPage::show_controls(const Ui& ui) {
    using Key = Keys::Key;
    struct Control {
        Action action;
        Key key;
        const char* key_name;
        const char* words;
        double width;
    };
    const std::array<Control, 8> controls{
        {{Action::back, Key::Escape, "Esc", "Back", 112},
         {Action::pause, Key::Space, "Space", is_paused_ ? "Play" : "Pause", 140},
         {Action::rewind, Key::Left, "Left", "5 s back", 140},
         {Action::skip, Key::Right, "Right", "5 s on", 136},
         {Action::step_back, Key::Comma, ",", "Frame back", 150},
         {Action::step, Key::Period, ".", "Frame on", 134},
         {Action::slower, Key::Down, "Down", "Slower", 146},
         {Action::faster, Key::Up, "Up", "Faster", 120}}};
    std::optional<Action> chosen;
    for (const Control& control : controls) {
        if (ui.keys().was_pressed(control.key)) chosen = control.action;
    }
    // A gamepad's first button comes as Enter.
    if (ui.keys().was_pressed(Key::Enter)) chosen = Action::pause;

    ui.rect(controls_panel, palette::panel.faded(0.95), palette::edge, 14);
    show_bar(ui);
    Box box{controls_panel.x + 19, controls_panel.y + 42, 0, 36};
    for (const Control& control : controls) {
        box.width = control.width;
        const bool is_lit = box.contains(ui.mouse()) && !dragged_to_;
        ui.rect(box, mix(palette::control, palette::accent, is_lit ? 0.18 : 0),
                is_lit ? palette::accent : palette::edge);
        const double taken = 16 + ui.tag(box.from_left(8), control.key_name, palette::accent);
        ui.text(box.from_left(taken), control.words,
                {.font = Font::small, .max_width = box.width - taken - 6});
        if (ui.keys().mouse().was_pressed && box.contains(ui.to_page(ui.keys().mouse().pressed_at_px))) {
            chosen = control.action;
            ui.sound().click();
        }
        box.x += box.width + 12;
    }
    return chosen;
}

void ReplayPage::show_bar(const Ui& ui) {
    const Keys::Mouse& mouse = ui.keys().mouse();
    if (dragged_to_ || (mouse.was_pressed && seek_bar.contains(ui.to_page(mouse.pressed_at_px)))) {
        const double wanted = std::round((ui.mouse().x - seek_bar.x) / seek_bar.width * cursor_.length());
        if (dragged_to_ != wanted) seek(wanted);
        dragged_to_ = wanted;
    }
    if (!mouse.is_down) dragged_to_.reset();

    const double played = seek_bar.width * cursor_.position() / std::max(1.0, cursor_.length());
    const double top = seek_bar.centre().y - 3;
    ui.rect({seek_bar.x, top, seek_bar.width, 6}, palette::edge, {.alpha = 0}, 3);
    ui.rect({seek_bar.x, top, played, 6}, palette::accent, {.alpha = 0}, 3);
    ui.rect(
        box_around(seek_bar.from_left(played), Vec2(dragged_to_ || seek_bar.contains(ui.mouse()) ? 20 : 16)),
        palette::text);
    ui.text(seek_bar.from_left(-18), minutes_and_seconds(cursor_.position()),
            {Font::small, palette::text, Align::right});
    ui.text(seek_bar.from_right(-18), minutes_and_seconds(cursor_.length()), {Font::small, palette::quiet});
    ui.text(seek_bar.from_right(-150),
            pace_ < 0 ? fmt::format("1/{}×", 1 << -pace_) : fmt::format("{}×", 1 << pace_),
            {Font::body, palette::accent, Align::right});
}

void ReplayPage::act(Action action) {
    switch (action) {
        case Action::back: return;
        case Action::pause:
            is_paused_ = !is_paused_;
            if (!is_paused_ && (cursor_.position() >= cursor_.length() || !problem_.empty())) seek(0);
            return;
        case Action::rewind: return seek(cursor_.position() - skip_ticks);
        case Action::skip: return seek(cursor_.position() + skip_ticks);
        case Action::step_back: is_paused_ = true; return seek(std::ceil(cursor_.position()) - 1);
        case Action::step:
            is_paused_ = true;
            step_ticks_ = std::floor(cursor_.position()) + 1 - cursor_.position();
            return;
        case Action::slower: pace_ = std::max(pace_ - 1, slowest_pace); return;
        case Action::faster: pace_ = std::min(pace_ + 1, fastest_pace); return;
    }
}

void ReplayPage::seek(double position) {
    problem_.clear();
    try {
        cursor_.seek(position);
    } catch (const ReplayError& error) {
        problem_ = as_sentence(error.what());
    }
    // A scene's trails and banners assume continuous time, so a seek needs a new scene.
    scene_ = scene_for(cursor_);
}

}  // namespace

std::string minutes_and_seconds(double ticks) {
    const auto seconds = static_cast<int>(ticks / ticks_per_second);
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::unique_ptr<Page> open_replay(const std::filesystem::path& file) {
    return std::make_unique<ReplayPage>(file);
}

}  // namespace periapsis
