// Joins Dear ImGui to an SFML window: its input, its fonts at the window's own size, and its drawing.
#pragma once

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <deque>
#include <vector>

#include "client/ui/layout.h"

namespace periapsis {

class Gui {
public:
    explicit Gui(sf::RenderWindow& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void handle(const sf::Event& event) { events_.push_back(event); }
    // Gives the lens from the page to the window's pixels.
    Lens begin_frame(double seconds);
    void end_frame();

private:
    void feed_events();
    void fit_fonts(double scale, double seconds);

    sf::RenderWindow& window_;
    std::deque<sf::Event> events_;
    sf::Texture atlas_;
    bool shows_cursor_ = true;
    double font_scale_ = 0;
    double last_scale_ = 0;
    double steady_s_ = 0;
    std::vector<sf::Vertex> vertices_;
};

}  // namespace periapsis
