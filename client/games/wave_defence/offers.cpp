#include "client/games/wave_defence/offers.h"

#include <fmt/format.h>

#include <utility>

namespace periapsis::wave_defence {
namespace {

// Someone who was clicking at robots a moment ago has not chosen anything.
constexpr double guard_s = 0.5;
constexpr double answer_s = 1.5;

Shortcut shortcut_for(int index) {
    return static_cast<Shortcut>(static_cast<int>(Shortcut::upgrade_1) + index);
}

Box card_box(int index) {
    return box_around({page_centre.x + 284 * (index - 1), 380}, {264, 220});
}

std::pair<std::string, std::string> words_for(const Figures& figures, Upgrade upgrade) {
    switch (upgrade) {
        case Upgrade::fire_rate:
            return {"Fire rate", fmt::format("Fire {:.0f}% faster.", 100 * figures.fire_rate_step)};
        case Upgrade::damage:
            return {"Damage", fmt::format("Bullets hit {:.0f}% harder.", 100 * figures.damage_step)};
        case Upgrade::twin_barrel: return {"Twin barrel", "One more bullet in every shot, spread shot too."};
        case Upgrade::armour: return {"Armour plating", "One more health point."};
        case Upgrade::repair: return {"Field repair", "Back to full health."};
        case Upgrade::piercing: return {"Piercing", "Bullets pass through one more robot."};
        case Upgrade::ricochet: return {"Ricochet", "Bullets bounce off one more wall."};
        case Upgrade::thrusters:
            return {"Thrusters", fmt::format("Fly {:.0f}% faster.", 100 * figures.thrusters_step)};
        case Upgrade::magnet: return {"Magnet", "Draws power-ups in from further off."};
        default: return {"Something new", "Update your game to see what."};
    }
}

void draw_card(const Ui& ui, const Sight& sight, const SeatRow& seat, int index, bool is_lit) {
    const Box box = card_box(index);
    const Colour colour = palette::side(seat.id);
    const auto upgrade = static_cast<Upgrade>(seat.offer[index]);
    const auto [title, effect] = words_for(sight.figures, upgrade);
    ui.plate(box, mix(palette::panel, colour, is_lit ? 0.2 : 0.04).faded(0.96),
             is_lit ? colour : palette::edge, 16);
    ui.tag({box.x + 22, box.y + 32}, ui.keys().bindings().name(shortcut_for(index)), colour);
    if (const Cell level = entry_for(seat.upgrades, upgrade); level > 0 && upgrade != Upgrade::repair) {
        ui.text({box.x + box.width - 22, box.y + 32}, fmt::format("You have {}", level),
                {Font::small, palette::quiet, Align::right});
    }
    ui.text({box.x + 22, box.y + 86}, title, {Font::heading, palette::text, Align::left, box.width - 44});
    ui.paragraph({box.x + 22, box.y + 124}, box.width - 44, effect, palette::quiet);
}

}  // namespace

void Offers::draw(const Ui& ui, const Sight& sight) {
    const std::vector<int>& mine = sight.frame.my_seats;
    const auto chooser = std::ranges::find_if(mine, [&](int number) {
        const SeatRow* seat = sight.seat(number);
        return seat != nullptr && seat->offer[0] != nobody && ui.time_s() - chose_at_s_.at(number) > answer_s;
    });
    const int player = chooser == mine.end() ? nobody : static_cast<int>(chooser - mine.begin());
    shown_s_ = std::exchange(player_, player) == player ? shown_s_ + ui.step_s() : 0;
    if (shown_s_ == 0) lit_ = nobody;
    if (sight.run.stage != Stage::choosing || sight.frame.is_covered) return;

    ui.banner({page_centre.x, 150}, fmt::format("Wave {} cleared", sight.run.wave), Font::heading,
              palette::good);
    std::string words = "Choose an upgrade";
    if (is_open()) {
        if (mine.size() > 1) words = sight.frame.seat(*chooser).name + ", choose an upgrade";
        for (int index = 0; index < int{offer_count}; ++index)
            draw_card(ui, sight, *sight.seat(*chooser), index, index == lit_);
    } else {
        std::vector<std::string> names;
        for (const SeatRow& seat : sight.seats) {
            if (seat.offer[0] != nobody && !sight.frame.seat(seat.id).controls)
                names.push_back(sight.frame.seat(seat.id).name);
        }
        if (names.empty()) return;
        words = fmt::format("Waiting for {}", fmt::join(names, ", "));
    }
    if (sight.run.seconds_left > 0) words += fmt::format(" · {} s", sight.run.seconds_left);
    ui.banner({page_centre.x, 222}, words, Font::body, palette::text);
}

void Offers::control(const Ui& ui, const Sight& sight, Doings& doings) {
    if (!is_open() || shown_s_ < guard_s) return;
    const Keys& keys = ui.keys();
    constexpr int count = offer_count;
    int chosen = nobody;
    for (int index = 0; index < count; ++index) {
        const bool is_under_mouse = card_box(index).contains(ui.mouse());
        if (is_under_mouse && keys.mouse().has_moved) lit_ = index;
        if ((is_under_mouse && keys.mouse().was_pressed) || keys.was_pressed(shortcut_for(index)) ||
            keys.was_pressed(static_cast<Keys::Key>(Keys::Key::Numpad1 + index))) {
            chosen = index;
        }
    }
    if (const auto pad = keys.pad_input(player_, static_cast<int>(doings.inputs.size()))) {
        const auto tilt = static_cast<int>(std::lround(pad->move.x));
        if (std::exchange(last_tilt_, tilt) != tilt || lit_ == nobody)
            lit_ = std::clamp((lit_ == nobody ? 1 : lit_) + tilt, 0, count - 1);
        if ((pad->pressed & fire_button) != 0) chosen = lit_;
    }
    if (chosen == nobody) return;
    chose_at_s_.at(sight.frame.my_seats[player_]) = ui.time_s();
    doings.commands.emplace_back(player_, Command{choose_upgrade_command, {sight.run.wave, chosen}});
}

}  // namespace periapsis::wave_defence
