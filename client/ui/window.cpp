#include "client/ui/window.h"

#include <csignal>

#include "client/audio/soundtrack.h"
#include "client/platform.h"
#include "client/ui/gui.h"
#include "client/ui/keys.h"

namespace periapsis {
namespace {

// Vertical sync sets the pace where there is any. These keep the loop from spinning where there is none.
constexpr Duration shortest_frame = 4ms;
constexpr Duration shortest_unwatched_frame = 33ms;
// After a longer frame, the effects skip the rest rather than leap.
constexpr double longest_step_s = 0.1;

volatile std::sig_atomic_t is_told_to_quit = 0;

sf::VideoMode first_size() {
    const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
    const double fit = std::min(desktop.width / page_size.x, desktop.height / page_size.y);
    const Vec2 size = page_size * std::max(fit * 2 / 3, std::min(fit, 1.0));
    return {static_cast<unsigned>(size.x), static_cast<unsigned>(size.y)};
}

}  // namespace

void run_window(const Launch& launch) {
    require_display();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_told_to_quit = 1; });
    std::string title = "Periapsis";
    sf::RenderWindow window(first_size(), title);
    window.setVerticalSyncEnabled(true);
    Gui gui(window);
    Canvas canvas(window);
    Keys keys;
    Soundtrack sound;
    App app(launch);

    const TimePoint start = Clock::now();
    for (TimePoint last = start; is_told_to_quit == 0;) {
        keys.begin_frame();
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) is_told_to_quit = 1;
            keys.handle(event);
            gui.handle(event);
        }
        const TimePoint now = Clock::now();
        const double step_s = std::min(to_seconds(now - std::exchange(last, now)), longest_step_s);
        const App::Screen screen = app.update(now);

        window.clear({5, 6, 15});
        {
            const std::string screen_id =
                std::to_string(static_cast<int>(screen)) + (screen == App::Screen::page ? app.title() : "");
            Ui ui(canvas, keys, sound, {gui.begin_frame(step_s), now, to_seconds(now - start), step_s},
                  screen_id.c_str());
            app.show(ui);
        }
        sound.end_frame(now, {0.5, 0.8});
        canvas.flush();
        gui.end_frame();
        window.display();

        if (title != app.title()) {
            title = app.title();
            window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
        }
        const bool is_watched = window.hasFocus() || screen == App::Screen::match;
        std::this_thread::sleep_until(now + (is_watched ? shortest_frame : shortest_unwatched_frame));
    }
    window.setVisible(false);
    app.quit();
}

}  // namespace periapsis
