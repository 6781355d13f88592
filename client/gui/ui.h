// One frame's text and controls, placed on the page. ImGui does the focus and the editing; the look is ours.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/gfx/canvas.h"
#include "common/base/clock.h"

namespace periapsis {

class Keys;
namespace audio {
class Director;
}

enum class Font { body, small, heading, huge };

constexpr double height_of(Font font) {
    constexpr std::array heights{23.0, 19.0, 40.0, 112.0};
    return heights[static_cast<std::size_t>(font)];
}

enum class Align { left, centre, right };

struct TextStyle {
    Font font = Font::body;
    Colour colour = palette::text;
    Align align = Align::left;
    // Longer text is shrunk a little, and then cut.
    double max_width = 1200;
};

enum class Button { plain, primary, chosen, disabled };

struct FieldStyle {
    std::string hint;
    std::size_t max_bytes = 300;
    bool is_secret = false;
    bool takes_focus = false;
};

// Pairs of a control's name and what it does.
using Hints = std::vector<std::pair<std::string, std::string>>;

class Ui {
public:
    struct Frame {
        Transform transform;
        TimePoint now;
        // Since the client started, and since the last frame.
        double time_s = 0;
        double step_s = 0;
    };

    // Controls with the same `screen` keep their focus from frame to frame.
    Ui(Canvas& canvas, const Keys& keys, audio::Director& sound, Frame frame, const char* screen);
    ~Ui();
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;

    // Whatever is drawn here lies under all text and controls.
    Canvas& canvas() const { return canvas_; }
    audio::Director& sound() const { return sound_; }
    const Keys& keys() const { return keys_; }

    // In page coordinates.
    Vec2 mouse() const;
    Vec2 to_page(Vec2 px) const { return frame_.transform.invert(px); }
    // Hides the system's cursor for this frame, in which the caller draws its own.
    static void hide_cursor();
    TimePoint now() const { return frame_.now; }
    double time_s() const { return frame_.time_s; }
    double step_s() const { return frame_.step_s; }

    // `anchor` is halfway down the line. Returns the width.
    double text(Vec2 anchor, const std::string& words, const TextStyle& style = {}) const;
    double width_of(const std::string& words, Font font) const;
    double paragraph_height(const std::string& words, double width, Font font = Font::body) const;
    void paragraph(Vec2 corner, double width, const std::string& words, Colour colour,
                   Font font = Font::body) const;
    void rect(Box box, Colour fill, Colour edge = {.alpha = 0}, double rounding = 10) const;
    // A small label in a capsule, from `left` on. Returns the width.
    double tag(Vec2 left, const std::string& words, Colour colour) const;

    // Words over a game, on a dark plate unless they are huge.
    void banner(Vec2 centre, const std::string& words, Font font, Colour colour) const;
    // Small words over a game, on a plate of their own.
    void caption(Vec2 anchor, const std::string& words, Colour colour, Align align) const;
    // Shows what the keyboard or a gamepad would press.
    void focus_ring(Box box) const;
    void hints(Vec2 centre, const Hints& hints, Colour colour) const;

    // Draws a whole page into a part of this one, which `transform` maps it onto.
    void draw_within(Transform transform, const std::function<void()>& draw) const;

    // Enter presses the primary button, unless another has the focus. Text after "##" is not shown.
    bool button(Box box, const std::string& label, Button kind = Button::plain) const;
    // True when Enter is pressed in it.
    bool field(Box box, const char* id, std::string& value, const FieldStyle& style) const;
    // Returns the item chosen. With no items it only shows its value.
    std::optional<int> dropdown(Box box, const std::string& id, const std::string& shown,
                                const std::vector<std::string>& items) const;
    // At the foot of the page. Returns the page to turn to.
    std::optional<int> paging(int page, int pages, const char* back, const char* on) const;

    // Whether Escape was pressed, and no field or list consumed it.
    bool wants_back() const { return wants_back_; }
    // While keys may still be held from a match, they must not press what appears under them.
    void ignore_presses() { ignores_presses_ = true; }
    bool takes_presses() const { return !ignores_presses_; }
    static bool is_typing();
    static void copy(const std::string& text);

private:
    struct Touch {
        bool is_pressed = false;
        bool is_lit = false;
    };
    Touch touch(Box box, const std::string& id) const;

    Canvas& canvas_;
    const Keys& keys_;
    audio::Director& sound_;
    // Its transform changes within draw_within().
    mutable Frame frame_;
    bool wants_back_ = false;
    bool is_enter_free_ = false;
    bool ignores_presses_ = false;
};

}  // namespace periapsis
