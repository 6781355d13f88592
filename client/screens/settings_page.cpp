// The settings page: appearance, sound and controls. Each change is saved at once.
#include <fmt/format.h>

#include "client/gfx/art.h"
#include "client/input/keys.h"
#include "client/platform/platform.h"
#include "client/screens/page.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

constexpr std::array tab_names{"General", "Keys", "Shortcuts", "Gamepad"};
constexpr Box settings_area{80, 170, 1120, 446};
// The rebinding prompt times out, because a gamepad has no Esc.
constexpr double asking_s = 6;

class SettingsPage final : public Page {
public:
    explicit SettingsPage(ProfileFile& profile) : profile_(profile) {}

    std::string title() const override { return "settings"; }
    bool captures_keys() const override { return asking_.has_value(); }

    bool show(const Ui& ui) override {
        draw_quiet_backdrop(ui.canvas(), ui.time_s());
        ui.text({80, 62}, "Settings", {Font::heading});
        if (asking_) {
            ask(ui, *asking_);
            return false;
        }
        for (std::size_t tab = 0; tab < tab_names.size(); ++tab) {
            if (ui.button({80 + 172.0 * static_cast<double>(tab), 106, 160, 48}, tab_names[tab],
                          tab == tab_ ? Button::chosen : Button::plain))
                tab_ = tab;
        }
        ui.rect(settings_area, palette::panel.faded(0.92), palette::edge.faded(0.6), 3);
        if (tab_ == 0) show_general(ui);
        if (tab_ == 1) show_player_keys(ui);
        if (tab_ == 2) show_controls(ui, first_shortcut, ui.keys().bindings().shortcut_count());
        if (tab_ == 3) show_controls(ui, first_pad_control, pad_control_count);
        if (tab_ == 3)
            ui.text({112, 582}, "These apply to every gamepad. One can be plugged in at any time.",
                    {Font::small, palette::quiet});
        if (tab_ != 0 && ui.button({960, 640, 240, 48}, "Reset all controls"))
            change([](Preferences& chosen) { chosen.bindings.clear(); });
        return ui.button({80, 640, 130, 48}, "Back") || ui.wants_back();
    }

private:
    void change(const std::function<void(Preferences&)>& edit) {
        profile_.update([&edit](Profile& profile) { edit(profile.preferences); });
    }

    // Draws the label of one of two columns' rows, and gives the place for its control.
    static Box row(const Ui& ui, int index, int rows, const std::string& label) {
        const int column = index / rows;
        const Vec2 corner =
            settings_area.corner() + Vec2(32 + 552 * column, 30 + (index % rows) * std::min(84, 400 / rows));
        ui.text(corner + Vec2(0, 23), label, {.max_width = 260});
        return {corner.x + 274, corner.y, 230, 46};
    }

    void show_general(const Ui& ui) {
        int index = 0;
        const auto choice = [&](const char* label, bool Preferences::*member, const char* off,
                                const char* on) {
            const bool value = profile_.get().preferences.*member;
            if (const auto chosen =
                    ui.dropdown(row(ui, index++, 5, label), label, value ? on : off, {off, on})) {
                change([&](Preferences& preferences) { preferences.*member = *chosen == 1; });
            }
        };
        const auto percent = [&](const char* label, int Preferences::*member) {
            const Box box = row(ui, index++, 5, label);
            const int value = profile_.get().preferences.*member;
            const int step =
                (ui.button({box.x, box.y, 56, box.height}, fmt::format("–##{}", label)) ? -10 : 0);
            ui.text(box.centre(), value == 0 ? "Off" : fmt::format("{}%", value), {.align = Align::centre});
            const bool raises =
                ui.button({box.x + box.width - 56, box.y, 56, box.height}, fmt::format("+##{}", label));
            if (step != 0 || raises)
                change([&](Preferences& preferences) {
                    preferences.*member = std::clamp(value + (raises ? 10 : step), 0, 100);
                });
        };
        choice("Theme", &Preferences::is_light, "Dark", "Light");
        choice("Window", &Preferences::is_fullscreen, "Windowed", "Full screen");
        percent("Screen shake", &Preferences::shake_percent);
        percent("Flashes", &Preferences::flash_percent);
        choice("Connection overlay", &Preferences::shows_overlay, "Hidden", "Shown");
        choice("Sound", &Preferences::is_muted, "On", "Muted");
        percent("Music", &Preferences::music_percent);
        percent("Effects", &Preferences::effects_percent);
        choice("On-screen controls", &Preferences::has_on_screen_controls, "Only by touch", "By mouse too");
        choice("On-screen stick", &Preferences::is_left_handed, "On the left", "On the right");
        offer_to_open_invites(ui);
    }

    void offer_to_open_invites(const Ui& ui) {
        ui.text({880, 664}, invites_outcome_, {Font::small, palette::quiet, Align::right, 650});
        if (!ui.button({900, 640, 300, 48}, "Open invite links here")) return;
        try {
            claim_invites();
            invites_outcome_ = "A click on an invite now opens this copy of the game.";
        } catch (const std::runtime_error& error) {
            invites_outcome_ = as_sentence(error.what());
        }
    }

    void binding_button(const Ui& ui, Box box, int control) {
        if (!ui.button(box, fmt::format("{}##{}", ui.keys().bindings().name(control), control))) return;
        asking_ = control;
        asked_at_s_ = ui.time_s();
    }

    void show_player_keys(const Ui& ui) {
        for (int control = 0; control < first_pad_control; ++control) {
            const int player = control / keys_per_player;
            const Box box{330.0 + 212 * player, 232.0 + 54 * (control % keys_per_player), 200, 46};
            if (control % keys_per_player == 0)
                ui.text({box.centre().x, 206}, fmt::format("Player {}", player + 1),
                        {.colour = palette::side(player), .align = Align::centre});
            if (player == 0)
                ui.text({112, box.centre().y}, ui.keys().bindings().label(control), {.max_width = 208});
            binding_button(ui, box, control);
        }
        ui.text({112, 582}, "Someone who plays alone can use both of the first two sets.",
                {Font::small, palette::quiet});
    }

    void show_controls(const Ui& ui, int first, int count) {
        for (int index = 0; index < count; ++index)
            binding_button(ui, row(ui, index, (count + 1) / 2, ui.keys().bindings().label(first + index)),
                           first + index);
    }

    void ask(const Ui& ui, int control) {
        const ControlKind kind = ui.keys().bindings().kind(control);
        const char* wanted = kind == ControlKind::pad_axis     ? "Push a stick that way"
                             : kind == ControlKind::pad_button ? "Press a button"
                                                               : "Press a key";
        const Box box = box_around(page_centre, {560, 200});
        ui.rect(box, palette::panel, palette::accent, 18);
        ui.text({page_centre.x, box.y + 48},
                (kind == ControlKind::player_key ? fmt::format("Player {}: ", control / keys_per_player + 1)
                                                 : "") +
                    ui.keys().bindings().label(control),
                {.colour = palette::quiet, .align = Align::centre});
        ui.text(page_centre, wanted, {.font = Font::heading, .align = Align::centre});
        ui.text({page_centre.x, box.y + 156}, "Esc keeps " + ui.keys().bindings().name(control),
                {Font::small, palette::quiet, Align::centre});
        // Ignore the press that opened the prompt.
        const double asked_s = ui.time_s() - asked_at_s_;
        const auto value = asked_s > 0.15 ? ui.keys().captured_value(control) : std::nullopt;
        if (value)
            change(
                [&](Preferences& preferences) { ui.keys().bindings().rebind(control, *value, preferences); });
        if (value || ui.wants_back() || asked_s > asking_s) asking_.reset();
    }

    ProfileFile& profile_;
    std::size_t tab_ = 0;
    std::optional<int> asking_;
    double asked_at_s_ = 0;
    std::string invites_outcome_;
};

}  // namespace

std::unique_ptr<Page> open_settings(ProfileFile& profile) {
    return std::make_unique<SettingsPage>(profile);
}

}  // namespace periapsis
