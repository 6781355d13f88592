// Bindings, and a gamepad in the menus.
#include <doctest/doctest.h>

#include <array>

#include "client/input/bindings.h"
#include "client/input/pad_navigation.h"

namespace periapsis {
namespace {

using sf::Keyboard;

sf::Event stick_event(sf::Joystick::Axis axis, float position) {
    sf::Event event{.type = sf::Event::JoystickMoved};
    event.joystickMove = {0, axis, position};
    return event;
}

TEST_CASE("every key can be bound, by a name of its own") {
    for (int key = 0; key < Keyboard::KeyCount; ++key) {
        Preferences preferences;
        Bindings().rebind(0, key, preferences);
        CHECK(Bindings(preferences).key(0, PlayerKey::up) == key);
    }
}

TEST_CASE("taking another player's key gives them the old one") {
    Preferences preferences;
    Bindings().rebind(static_cast<int>(PlayerKey::first), Keyboard::Enter, preferences);
    CHECK(Bindings(preferences).key(0, PlayerKey::first) == Keyboard::Enter);
    CHECK(Bindings(preferences).key(1, PlayerKey::first) == Keyboard::Space);
}

TEST_CASE("a binding is read in any letter case, and an unknown one leaves the usual") {
    const Bindings bindings({.bindings = {{"mute", " left ctrl"},
                                          {"menu", "no such key"},
                                          {"pad_aim_down", "axis -4"},
                                          {"pad_move_down", "Axis +0"}}});
    CHECK(bindings.key(mute_shortcut) == Keyboard::LControl);
    CHECK(bindings.key(menu_shortcut) == Keyboard::P);
    CHECK(bindings.pad(PadControl::aim_down) == -4);
    CHECK(bindings.pad(PadControl::move_down) == 2);
}

TEST_CASE("a game's shortcut is stored under its id, is listed once, and swaps keys with any other") {
    constexpr Shortcut jump{"jump", "Jump", Keyboard::J};
    constexpr std::array of_two_games{jump, jump};
    const Bindings bindings({}, of_two_games);
    REQUIRE(bindings.shortcut_count() == Bindings().shortcut_count() + 1);
    CHECK(bindings.key(jump) == Keyboard::J);

    Preferences preferences;
    bindings.rebind(first_shortcut + bindings.shortcut_count() - 1, Keyboard::M, preferences);
    CHECK(preferences.bindings.at("jump") == "M");
    CHECK(Bindings(preferences, of_two_games).key(jump) == Keyboard::M);
    CHECK(Bindings(preferences, of_two_games).key(mute_shortcut) == Keyboard::J);
}

TEST_CASE("in a menu, a stick moves one step for each push, and the buttons choose and go back") {
    PadNavigation navigation;
    const Bindings bindings;
    const auto key_for = [&](const sf::Event& event) {
        return navigation.key_for(event, bindings).value_or(Keyboard::Unknown);
    };
    CHECK(key_for(stick_event(sf::Joystick::Y, 40)) == Keyboard::Unknown);
    CHECK(key_for(stick_event(sf::Joystick::Y, 70)) == Keyboard::Down);
    for (const float trembling : {55.0F, 90.0F, 10.0F})
        CHECK(key_for(stick_event(sf::Joystick::Y, trembling)) == Keyboard::Unknown);
    CHECK(key_for(stick_event(sf::Joystick::Y, -70)) == Keyboard::Up);
    CHECK(key_for(stick_event(sf::Joystick::PovX, -100)) == Keyboard::Left);

    sf::Event button{.type = sf::Event::JoystickButtonPressed};
    button.joystickButton = {0, 0};
    CHECK(key_for(button) == Keyboard::Enter);
    button.joystickButton = {0, 1};
    CHECK(key_for(button) == Keyboard::Escape);
}

}  // namespace
}  // namespace periapsis
