// The window, and the loop that draws the app in it.
#include <SFML/Graphics/RenderWindow.hpp>
#include <csignal>
#include <thread>

#include "client/app/app.h"
#include "client/audio/director.h"
#include "client/audio/output.h"
#include "client/games/headless.h"
#include "client/gfx/clipping.h"
#include "client/gfx/palette.h"
#include "client/gui/gui.h"
#include "client/input/pad_navigation.h"
#include "client/platform/embedded.h"
#include "client/platform/platform.h"

namespace periapsis {
namespace {

// Vertical sync sets the pace where there is any. This keeps the loop from spinning where there is none.
constexpr Duration shortest_frame = 4ms;
// A window that is in the background and shows no match is updated and drawn rarely.
constexpr Duration idle_poll = 50ms;
constexpr Duration idle_frame = 1s;
constexpr Duration idle_after = 1500ms;
// After a longer frame, the effects skip the rest rather than leap.
constexpr double longest_step_s = 0.1;

volatile std::sig_atomic_t is_told_to_quit = 0;

sf::VideoMode first_size() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const double fit = std::min(desktop.width / page_size.x, desktop.height / page_size.y);
    const Vec2 size = page_size * std::max(fit * 2 / 3, std::min(fit, 1.0));
    return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)};
}

class Window {
public:
    explicit Window(const Launch& launch) : app_(launch) { open(); }

    void run() {
        while (is_told_to_quit == 0 && !app_.wants_to_quit()) {
            const Preferences preferences = app_.preferences();
            if (preferences.is_fullscreen != is_fullscreen_) open();
            appearance = {preferences.is_light, preferences.shake_percent / 100.0,
                          preferences.flash_percent / 100.0};
            keys_.begin_frame(preferences);
            const TimePoint now = Clock::now();
            take_events(now);
            screen_ = app_.update(now);
            if (set_title() || window_.hasFocus() || app_.is_playing()) active_at_ = now;

            const bool is_idle = now - active_at_ > idle_after;
            if (!is_idle || now - drawn_at_ >= idle_frame) draw(now, preferences);
            std::this_thread::sleep_until(now + (is_idle ? idle_poll : shortest_frame));
        }
        window_.setVisible(false);
        app_.quit();
    }

private:
    // Changing to or from full screen makes a new window, which has forgotten how it was set up.
    void open() {
        if (window_.isOpen() && !is_fullscreen_) windowed_size_ = {window_.getSize().x, window_.getSize().y};
        is_fullscreen_ = app_.preferences().is_fullscreen;
        window_.create(is_fullscreen_ ? sf::VideoMode::getDesktopMode() : windowed_size_, "Periapsis",
                       is_fullscreen_ ? sf::Style::Fullscreen : sf::Style::Default);
        if (sf::Image icon; icon.loadFromMemory(icon_png().data(), icon_png().size()))
            window_.setIcon(icon.getSize().x, icon.getSize().y, icon.getPixelsPtr());
        window_.setVerticalSyncEnabled(true);
        window_.setMouseCursorVisible(true);
        title_.clear();
        // The old window received the release events for any keys that were held.
        keys_ = Keys(game_shortcuts());
        gui_.release_all();
        if (is_fullscreen_)
            app_.toast("Full screen. Press " + Bindings(app_.preferences()).name(fullscreen_shortcut) +
                       " to leave it");
    }

    void take_events(TimePoint now) {
        for (sf::Event event{}; window_.pollEvent(event);) {
            if (event.type == sf::Event::Closed) is_told_to_quit = 1;
            const bool is_from_pad = event.type >= sf::Event::JoystickButtonPressed &&
                                     event.type <= sf::Event::JoystickDisconnected;
            // A pad reaches every window, in front or not.
            if (is_from_pad && !window_.hasFocus()) continue;
            active_at_ = now;
            keys_.handle(event);
            gui_.handle(event);
            const auto key = pad_navigation_.key_for(event, keys_.bindings());
            if (!key || screen_ == App::Screen::match || app_.captures_keys()) continue;
            gui_.tap(*key);
            keys_.tap(*key);
        }
    }

    bool set_title() {
        if (title_ == app_.title()) return false;
        title_ = app_.title();
        window_.setTitle(sf::String::fromUtf8(title_.begin(), title_.end()));
        return true;
    }

    void send_sound(TimePoint now, const Preferences& preferences) {
        const double volume_per_percent = preferences.is_muted ? 0 : 0.01;
        audio::MixerInput input = sound_.end_frame(now);
        input.music_volume = preferences.music_percent * volume_per_percent;
        input.effects_volume = preferences.effects_percent * volume_per_percent;
        audio_output_.send(std::move(input));
    }

    void draw(TimePoint now, const Preferences& preferences) {
        const double period_s = to_seconds(now - std::exchange(drawn_at_, now));
        const double step_s = std::min(period_s, longest_step_s);
        const Colour space = themed(palette::space);
        window_.clear({static_cast<sf::Uint8>(space.red * 255), static_cast<sf::Uint8>(space.green * 255),
                       static_cast<sf::Uint8>(space.blue * 255)});
        drawing = {};
        const TimePoint began = Clock::now();
        {
            const std::string screen_id =
                std::to_string(static_cast<int>(screen_)) + (screen_ == App::Screen::page ? title_ : "");
            Ui ui(canvas_, keys_, sound_, {gui_.begin_frame(step_s), now, to_seconds(now - start_), step_s},
                  screen_id.c_str());
            app_.show(ui, cost_);
        }
        keys_.set_players_flying(app_.players_flying());
        send_sound(now, preferences);
        canvas_.flush();
        gui_.end_frame();
        const double own_s = to_seconds(Clock::now() - began - drawing.in_driver);
        cost_ = {std::lerp(cost_.period_s, step_s, 0.05), std::lerp(cost_.own_s, own_s, 0.05), drawing.calls};
        window_.display();
    }

    App app_;
    sf::RenderWindow window_;
    Gui gui_{window_};
    Canvas canvas_{window_};
    Keys keys_{game_shortcuts()};
    PadNavigation pad_navigation_;
    audio::Director sound_{find_sound_cues};
    audio::AudioOutput audio_output_;
    sf::VideoMode windowed_size_ = first_size();
    bool is_fullscreen_ = false;
    std::string title_;
    App::Screen screen_ = App::Screen::menu;
    FrameCost cost_;
    const TimePoint start_ = Clock::now();
    TimePoint drawn_at_ = start_;
    TimePoint active_at_ = start_;
};

}  // namespace

void run_window(const Launch& launch) {
    require_display();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_told_to_quit = 1; });
    Window(launch).run();
}

}  // namespace periapsis
