// The page that plays one replay.
#pragma once

#include "client/games/scene.h"
#include "client/replay/cursor.h"
#include "client/screens/page.h"

namespace periapsis {

class PlayerPage final : public Page {
public:
    // Throws if the file cannot be played.
    explicit PlayerPage(const std::filesystem::path& file);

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
    // What this frame moves on by, in a pause.
    double step_ticks_ = 0;
    std::optional<double> dragged_to_;

    std::string problem_;
};

// "4:07"
std::string minutes_and_seconds(double ticks);

}  // namespace periapsis
