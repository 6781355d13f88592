#include "client/input/keys.h"

#include <fmt/format.h>

#include <bit>

namespace periapsis {
namespace {

using sf::Joystick;

constexpr double dead_zone = 0.25;
constexpr float firm_push = 70;

std::optional<unsigned> pad_for(int player, int players) {
    std::vector<unsigned> pads;
    for (unsigned pad = 0; pad < Joystick::Count && std::ssize(pads) < players; ++pad) {
        // Some mice and keyboards pose as joysticks with no buttons.
        if (Joystick::isConnected(pad) && Joystick::getButtonCount(pad) >= 2) pads.push_back(pad);
    }
    const auto index = player - (players - std::ssize(pads));
    return index >= 0 && index < std::ssize(pads) ? std::optional(pads[index]) : std::nullopt;
}

}  // namespace

void Keys::begin_frame(const Preferences& preferences) {
    if (preferences.bindings != preferences_.bindings) bindings_ = Bindings(preferences, game_shortcuts_);
    if (preferences != preferences_) preferences_ = preferences;
    pressed_.reset();
    pad_presses_ = {};
    pushed_axis_.reset();
    mouse_ = {.is_down = mouse_.is_down, .pressed_at_px = mouse_.pressed_at_px};
    std::erase_if(touches_, [](const auto& touch) { return touch.second.has_ended; });
    for (auto& touch : touches_) touch.second.is_new = false;
    lost_focus_ = false;
}

void Keys::handle(const sf::Event& event) {
    switch (event.type) {
        case sf::Event::KeyPressed:
        case sf::Event::KeyReleased:
            if (event.key.code == Key::Unknown) return;
            // A held key repeats, for the text fields.
            if (event.type == sf::Event::KeyPressed && !down_.test(event.key.code))
                pressed_.set(event.key.code);
            down_.set(event.key.code, event.type == sf::Event::KeyPressed);
            pad_was_last_ = false;
            return;
        case sf::Event::MouseMoved:
        case sf::Event::MouseButtonPressed:
        case sf::Event::MouseButtonReleased: return handle_mouse(event);
        case sf::Event::TouchBegan:
        case sf::Event::TouchMoved:
        case sf::Event::TouchEnded:
            has_seen_finger_ = true;
            return touch(static_cast<int>(event.touch.finger), {event.touch.x, event.touch.y},
                         event.type == sf::Event::TouchBegan, event.type == sf::Event::TouchEnded);
        case sf::Event::JoystickButtonPressed:
        case sf::Event::JoystickMoved: return handle_pad(event);
        case sf::Event::GainedFocus: has_focus_ = true; return;
        case sf::Event::LostFocus:
            has_focus_ = false;
            lost_focus_ = true;
            down_.reset();
            mouse_.is_down = false;
            return touches_.clear();
        default: return;
    }
}

void Keys::handle_mouse(const sf::Event& event) {
    const bool moves = event.type == sf::Event::MouseMoved;
    const bool presses = event.type == sf::Event::MouseButtonPressed;
    if (!moves && event.mouseButton.button != sf::Mouse::Left) return;
    mouse_px_ =
        moves ? Vec2(event.mouseMove.x, event.mouseMove.y) : Vec2(event.mouseButton.x, event.mouseButton.y);
    (moves ? mouse_.has_moved : presses ? mouse_.was_pressed : mouse_.was_released) = true;
    if (!moves) mouse_.is_down = presses;
    if (presses) mouse_.pressed_at_px = mouse_px_;
    if (preferences_.has_on_screen_controls) touch(mouse_finger, mouse_px_, presses, !moves && !presses);
}

void Keys::handle_pad(const sf::Event& event) {
    if (!has_focus_) return;
    if (event.type == sf::Event::JoystickButtonPressed) {
        pad_presses_.at(event.joystickButton.joystickId) |= 1U << event.joystickButton.button;
        pad_was_last_ = true;
    } else if (std::abs(event.joystickMove.position) > firm_push) {
        pushed_axis_ = (event.joystickMove.axis + 1) * (event.joystickMove.position > 0 ? 1 : -1);
    }
}

void Keys::touch(int finger, Vec2 px, bool begins, bool ends) {
    if (begins) touches_[finger] = {px, px};
    const auto found = touches_.find(finger);
    if (found == touches_.end()) return;
    found->second.now_px = px;
    found->second.has_ended = found->second.has_ended || ends;
}

bool Keys::was_pressed(const Shortcut& shortcut) const {
    const auto has_menu_button = [this](std::uint32_t presses) {
        return (presses >> bindings_.pad(PadControl::menu) & 1U) != 0;
    };
    if (shortcut.id == menu_shortcut.id && std::ranges::any_of(pad_presses_, has_menu_button)) return true;
    const Key key = bindings_.key(shortcut);
    const int sets = std::min(players_flying_ == 1 ? 2 : players_flying_, max_local_players);
    for (int control = 0; control < sets * keys_per_player; ++control) {
        if (bindings_.key(control / keys_per_player, static_cast<PlayerKey>(control % keys_per_player)) ==
            key)
            return false;
    }
    return was_pressed(key);
}

std::optional<int> Keys::captured_value(int control) const {
    const ControlKind kind = bindings_.kind(control);
    if (kind == ControlKind::pad_axis) return pushed_axis_;
    for (const std::uint32_t presses : pad_presses_) {
        if (kind == ControlKind::pad_button && presses != 0) return std::countr_zero(presses);
    }
    for (int key = 0; kind != ControlKind::pad_button && key < Key::KeyCount; ++key) {
        if (pressed_.test(key) && key != Key::Escape) return key;
    }
    return std::nullopt;
}

Input Keys::group_input(int group) const {
    if (group >= max_local_players) return {};
    const auto is_in = [&](const KeySet& keys, PlayerKey which) {
        return keys.test(bindings_.key(group, which));
    };
    // A tap that began and ended within one frame still counts for that frame.
    const auto amount = [&](PlayerKey which) { return is_in(down_ | pressed_, which) ? 1.0 : 0.0; };
    const auto buttons = [&](const KeySet& keys) {
        return (is_in(keys, PlayerKey::first) ? first_button : 0U) |
               (is_in(keys, PlayerKey::second) ? second_button : 0U);
    };
    return {unit({amount(PlayerKey::right) - amount(PlayerKey::left),
                  amount(PlayerKey::down) - amount(PlayerKey::up)}),
            buttons(down_), buttons(pressed_)};
}

std::optional<Input> Keys::pad_input(int player, int players) const {
    const auto pad = pad_for(player, players);
    if (!pad || !has_focus_) return std::nullopt;
    const auto axis = [&](PadControl control) {
        const int bound = bindings_.pad(control);
        return Joystick::getAxisPosition(*pad, static_cast<Joystick::Axis>(std::abs(bound) - 1)) /
               (bound > 0 ? 100.0 : -100.0);
    };
    const auto stick = [&](PadControl right, PadControl down) {
        const Vec2 tilt(axis(right), axis(down));
        // Full strength in any direction, so that a stick is no faster or slower than keys.
        return length(tilt) > dead_zone ? unit(tilt) : Vec2(0);
    };
    const Vec2 aim = stick(PadControl::aim_right, PadControl::aim_down);
    Input input{.move = stick(PadControl::move_right, PadControl::move_down),
                .aim = aim == Vec2(0) ? Aim::none : Aim::stick,
                .aim_angle = angle_of(aim)};
    for (const PadControl control : {PadControl::first, PadControl::second}) {
        const std::uint32_t bit = control == PadControl::first ? first_button : second_button;
        if (Joystick::isButtonPressed(*pad, bindings_.pad(control))) input.held |= bit;
        if ((pad_presses_.at(*pad) >> bindings_.pad(control) & 1U) != 0) input.pressed |= bit;
    }
    return input;
}

Input Keys::input_for(int player, int players) const {
    const Input second_set = players == 1 ? group_input(1) : Input{};
    return combined(combined(group_input(player), second_set), pad_input(player, players).value_or(Input{}));
}

bool Keys::plays_by_pad(int player, int players) const {
    return pad_for(player, players) && (players > 1 || pad_was_last_);
}

ControlNames Keys::group_names(int group) const {
    const auto name = [&](int which) {
        return bindings_.name(group % max_local_players * keys_per_player + which);
    };
    std::string move = name(0) + name(1) + name(2) + name(3);
    if (move == "UpLeftDownRight") {
        move = "Arrows";
    } else if (move.size() > 4) {
        move = fmt::format("{} {} {} {}", name(0), name(1), name(2), name(3));
    }
    return {move, name(4), name(5)};
}

ControlNames Keys::names_for(int player, int players) const {
    if (plays_by_pad(player, players)) {
        return {players == 1 ? "Left stick" : fmt::format("Pad {}", pad_for(player, players).value_or(0) + 1),
                bindings_.name(first_pad_control), bindings_.name(first_pad_control + 1)};
    }
    if (player == 0 && uses_touch())
        return {is_left_handed() ? "Drag on the right" : "Drag on the left", "Tap low", "Tap high"};
    ControlNames names = group_names(player);
    if (players == 1) names.move += " or " + group_names(1).move;
    return names;
}

}  // namespace periapsis
