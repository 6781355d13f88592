// Joins Dear ImGui to an SFML window: its input and its drawing.
#pragma once

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Window/Event.hpp>
#include <bitset>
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

    // Returns the transform from the page to the window's pixels.
    Transform begin_frame(double seconds);
    void end_frame();

private:
    void feed_events();
    // Tells ImGui which keys are down. Returns whether Ctrl or Command is among them.
    bool feed_keys();
    bool is_alt_down() const;

    sf::RenderWindow& window_;
    std::deque<sf::Event> events_;
    std::bitset<sf::Keyboard::KeyCount> keys_down_;
    FontAtlas atlas_;
    bool shows_cursor_ = true;

    std::vector<sf::Vertex> vertices_;
};

}  // namespace periapsis
