#include "client/games/wave_defence/offers.h"
#include "client/games/wave_defence/cards.h"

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
    return box_around({page_centre.x + 324 * (index - 1), 410}, {300, 284});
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

    ui.banner({page_centre.x, 150},
              sight.run.mode == Mode::beacons
                  ? fmt::format("Beacon {} of {} is blue", sight.blue_beacons(), beacon_count)
                  : fmt::format("Wave {} cleared", sight.run.wave),
              Font::heading, palette::good);
    std::string words = "Choose an upgrade";
    if (is_open()) {
        if (mine.size() > 1) words = sight.frame.seat(*chooser).name + ", choose an upgrade";
        ui.canvas().fill(box_around(page_centre, page_size), solid(palette::space, 0.6));
        const SeatRow& seat = *sight.seat(*chooser);
        for (int index = 0; index < int{offer_count}; ++index) {
            const auto upgrade = static_cast<Upgrade>(seat.offer[index]);
            draw_card(ui, sight.figures,
                      {card_box(index), upgrade, entry_for(seat.upgrades, upgrade),
                       ui.keys().bindings().name(shortcut_for(index)), index == lit_});
        }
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
    // Alone, the arrows and Enter, as in any menu. In company, the chooser's own keys.
    const auto players = static_cast<int>(doings.inputs.size());
    const Input input = combined(keys.group_input(players == 1 ? 1 : player_),
                                 keys.pad_input(player_, players).value_or(Input{}));
    const auto tilt = static_cast<int>(std::lround(input.move.x));
    if (std::exchange(last_tilt_, tilt) != tilt && tilt != 0)
        lit_ = std::clamp((lit_ == nobody ? 1 : lit_) + tilt, 0, count - 1);
    if ((input.pressed & fire_button) != 0) chosen = std::exchange(lit_, lit_ == nobody ? 1 : lit_);
    if (chosen == nobody) return;
    chose_at_s_.at(sight.frame.my_seats[player_]) = ui.time_s();
    doings.commands.emplace_back(player_, Command{choose_upgrade_command, {sight.run.wave, chosen}});
}

}  // namespace periapsis::wave_defence
