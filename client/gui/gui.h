// Joins Dear ImGui to an SFML window: its input and its drawing.
#pragma once

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <deque>
#include <vector>

#include "client/gfx/layout.h"
#include "client/gui/font_atlas.h"

namespace periapsis {

class Gui {
public:
    explicit Gui(sf::RenderWindow& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void handle(const sf::Event& event) { events_.push_back(event); }
    void tap(sf::Keyboard::Key key);
    void release_all();

    // Gives the lens from the page to the window's pixels.
    Lens begin_frame(double seconds);
    void end_frame();

private:
    void feed_events();

    sf::RenderWindow& window_;
    std::deque<sf::Event> events_;
    FontAtlas atlas_;
    bool shows_cursor_ = true;

    std::vector<sf::Vertex> vertices_;
};

}  // namespace periapsis
