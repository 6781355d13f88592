// A message in the middle of the page, with up to two buttons and perhaps a password field.
#pragma once

#include <functional>
#include <string>

#include "client/gui/ui.h"

namespace periapsis {

struct Dialog {
    std::string title;
    std::string text;
    // The label of the button that cancels.
    std::string decline = "OK";
    // The label of the button that confirms; empty for none.
    std::string accept;
    std::function<void(const std::string& typed)> on_accept;
    std::function<void()> on_decline;
    bool asks_password = false;
    // If set, Enter cancels rather than confirms.
    bool is_risky = false;
    std::string typed;
};

enum class Answer { none, declined, accepted };

Answer show_dialog(const Ui& ui, Dialog& dialog);

}  // namespace periapsis
