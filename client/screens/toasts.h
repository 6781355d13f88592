// Short messages that stack up in a corner and fade.
#pragma once

#include <deque>
#include <string>

#include "client/gui/ui.h"
#include "client/net/session.h"

namespace periapsis {

class Toasts {
public:
    void add(const std::string& text, Colour colour = palette::text);
    // Puts a refusal or a piece of news into words.
    void add(const pb::Notice& notice, const SessionState& state);
    void clear() { toasts_.clear(); }
    // Toasts appear in a corner, except in the lobby, whose corners hold controls.
    enum class Place { lobby, match, elsewhere };
    void draw(const Ui& ui, Place place);

private:
    struct Toast {
        std::string text;
        Colour colour;
        double left_s = 0;
    };

    std::deque<Toast> toasts_;
    Toast announcement_;
};

}  // namespace periapsis
