// Shows the advisor's status during a match, and lets the room's owner switch it on and off.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "client/net/lobby.h"
#include "client/screens/room_view.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

// A room option that can be switched between an advised choice and the same choice without the advisor.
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
    if (view.is_owner() && ui.keys().was_pressed(line_up_shortcut))
        view.session.request(option_request(toggle->key, (toggle->is_on ? toggle->off : toggle->on).value()));

    const std::string hint = view.is_owner() ? " (" + ui.keys().bindings().name(line_up_shortcut) + ")" : "";
    const pb::AdviceTally& tally = view.session.state().advice;
    const bool has_margins = view.client_game().has_margins;
    double y = has_margins ? 680 : 702;
    const auto say = [&](std::string words, Colour colour) {
        constexpr double margin_width = 146;
        if (!has_margins)
            return ui.caption({page_centre.x, std::exchange(y, y - 26)}, words, colour, Align::centre);
        boost::replace_all(words, " · ", "\n");
        y -= ui.paragraph_height(words, margin_width, Font::small) + 8;
        ui.paragraph({10, y}, margin_width, words, colour, Font::small);
    };
    if (toggle->on.is_unavailable())
        return say("This server has no advisor, so the choices are local", palette::ember);
    if (!toggle->is_on && tally.requests() == 0) {
        if (view.is_owner()) say("Advisor off" + hint, palette::quiet);
        return;
    }
    say(fmt::format("Advisor {}{} · {}, {:.1f}/s · {} followed · {}${:.5f}", toggle->is_on ? "on" : "off",
                    hint, counted(tally.requests(), "request"), tally.requests_per_s(), tally.accepted(),
                    tally.is_estimate() ? "~" : "", tally.cost_usd()),
        toggle->is_on ? palette::text : palette::quiet);
    if (!toggle->is_on) return;
    if (!tally.trouble().empty()) return say("No advice for now: " + tally.trouble(), palette::ember);
    if (!tally.latest().empty()) say("Last advice, to " + tally.latest(), palette::good);
}

}  // namespace periapsis
