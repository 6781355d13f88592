#include "client/ui/advice_panel.h"

#include <fmt/core.h>

#include "client/net/lobby.h"
#include "common/text.h"

namespace periapsis {
namespace {

// An option that stands at an advised choice, or at the one before it.
struct AdviceSwitch {
    std::string key;
    const pb::Choice& off;
    const pb::Choice& on;
    bool is_on = false;
};

std::optional<AdviceSwitch> find_switch(const RoomView& view) {
    for (const pb::Option& option : view.game.options()) {
        const std::string value = value_of(view.room.options(), option.key());
        for (int index = 1; index < option.choices_size(); ++index) {
            const pb::Choice& on = option.choices(index);
            const pb::Choice& off = option.choices(index - 1);
            if (on.is_advised() && (value == on.value() || value == off.value()))
                return AdviceSwitch{option.key(), off, on, value == on.value()};
        }
    }
    return std::nullopt;
}

}  // namespace

void run_advice_panel(const Ui& ui, const RoomView& view) {
    const std::optional<AdviceSwitch> toggle = find_switch(view);
    if (!toggle || (toggle->on.is_unavailable() && !toggle->is_on)) return;
    if (view.is_owner() && ui.keys().was_pressed(Shortcut::line_up))
        view.visit.request(option_request(toggle->key, (toggle->is_on ? toggle->off : toggle->on).value()));

    const std::string hint = view.is_owner() ? ui.keys().bindings().name(Shortcut::line_up) + " · " : "";
    const pb::AdviceTally& tally = view.visit.state().advice;
    Vec2 place{page_centre.x, 702};
    const auto say = [&](const std::string& words, Colour colour) {
        ui.caption(std::exchange(place, place - Vec2(0, 26)), words, colour, Align::centre);
    };
    if (!toggle->is_on && tally.requests() == 0) {
        if (view.is_owner()) say(hint + "Advisor off", palette::quiet);
        return;
    }
    say(fmt::format("{}Advisor {} · {} · {:.1f}/s · {} followed · {}${:.5f}", hint,
                    toggle->is_on ? "on" : "off", counted(tally.requests(), "request"),
                    tally.requests_per_s(), tally.accepted(), tally.is_estimate() ? "~" : "",
                    tally.cost_usd()),
        toggle->is_on ? palette::text : palette::quiet);
    if (!toggle->is_on) return;
    const std::string trouble =
        toggle->on.is_unavailable() ? "this server has no advisor" : clean_text(tally.trouble(), 80);
    if (!trouble.empty()) return say("Bots choose for themselves: " + trouble, palette::ember);
    if (!tally.latest().empty()) say("It chose for " + clean_text(tally.latest(), 60), palette::good);
}

}  // namespace periapsis
