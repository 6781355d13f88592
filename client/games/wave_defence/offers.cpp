#include "client/games/wave_defence/offers.h"
#include "client/games/wave_defence/controls.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace periapsis::wave_defence {
namespace {

// Clicks are ignored for this long after the cards appear, since the player may still be firing.
constexpr double guard_s = 0.5;
constexpr double answer_s = 1.5;

struct Card {
    Box box;
    Upgrade upgrade = Upgrade::fire_rate;
    // How many times the drone has taken this upgrade already.
    int level = 0;
    std::string key;
    bool is_lit = false;
};

using Strokes = std::vector<std::vector<Vec2>>;

struct Face {
    std::string title;
    std::string effect;
    Colour colour;
    // Coordinates run from -1 to 1.
    Strokes icon;
};

Face face_for(const Tuning& tuning, Upgrade upgrade) {
    constexpr Colour gun = rgb(0xFF9A3D);
    constexpr Colour hull = rgb(0x62F0A0);
    constexpr Colour trick = rgb(0xC48BFF);
    switch (upgrade) {
        case Upgrade::fire_rate:
            return {"Fire rate",
                    fmt::format("Fire {:.0f}% faster.", 100 * tuning.fire_rate_step),
                    gun,
                    {{{-1, 0}, {-0.65, 0}},
                     {{-0.4, 0}, {-0.05, 0}},
                     {{0.2, 0}, {1, 0}},
                     {{0.6, -0.4}, {1, 0}, {0.6, 0.4}}}};
        case Upgrade::damage:
            return {"Damage",
                    fmt::format("Bullets hit {:.0f}% harder.", 100 * tuning.damage_step),
                    gun,
                    {{{0, -1},
                      {0.25, -0.25},
                      {1, 0},
                      {0.25, 0.25},
                      {0, 1},
                      {-0.25, 0.25},
                      {-1, 0},
                      {-0.25, -0.25},
                      {0, -1}}}};
        case Upgrade::twin_barrel:
            return {"Twin barrel",
                    "One more bullet in every shot, spread shot too.",
                    gun,
                    {{{-0.35, -1}, {-0.35, 0.3}},
                     {{0.35, -1}, {0.35, 0.3}},
                     {{-0.8, 0.9}, {-0.8, 0.3}, {0.8, 0.3}, {0.8, 0.9}}}};
        case Upgrade::armour:
            return {"Armour plating",
                    "One more health point.",
                    hull,
                    {{{0, -1}, {0.8, -0.7}, {0.7, 0.4}, {0, 1}, {-0.7, 0.4}, {-0.8, -0.7}, {0, -1}}}};
        case Upgrade::repair:
            return {
                "Field repair", "Back to full health.", hull, {{{0, -0.9}, {0, 0.9}}, {{-0.9, 0}, {0.9, 0}}}};
        case Upgrade::piercing:
            return {"Piercing",
                    "Bullets pass through one more robot.",
                    trick,
                    {{{-1, 0}, {1, 0}},
                     {{0.6, -0.4}, {1, 0}, {0.6, 0.4}},
                     {{-0.15, -0.8}, {-0.15, -0.25}},
                     {{-0.15, 0.25}, {-0.15, 0.8}}}};
        case Upgrade::ricochet:
            return {"Ricochet",
                    "Bullets bounce off one more wall.",
                    trick,
                    {{{-1, 0.85}, {1, 0.85}},
                     {{-0.9, -0.7}, {0, 0.6}, {0.9, -0.7}},
                     {{0.4, -0.65}, {0.9, -0.7}, {1, -0.2}}}};
        case Upgrade::thrusters:
            return {"Thrusters",
                    fmt::format("Fly {:.0f}% faster.", 100 * tuning.thrusters_step),
                    palette::accent,
                    {{{-0.8, -0.7}, {-0.1, 0}, {-0.8, 0.7}}, {{0.1, -0.7}, {0.8, 0}, {0.1, 0.7}}}};
        case Upgrade::magnet:
            return {"Magnet",
                    "Draws power-ups in from further off.",
                    palette::accent,
                    {{{-0.7, -0.9}, {-0.7, 0.3}, {-0.35, 0.85}, {0.35, 0.85}, {0.7, 0.3}, {0.7, -0.9}},
                     {{-0.95, -0.5}, {-0.45, -0.5}},
                     {{0.45, -0.5}, {0.95, -0.5}}}};
        default: return {"Something new", "Update your game to see what.", palette::quiet, {}};
    }
}

void draw_card(const Ui& ui, const Tuning& tuning, const Card& card) {
    Canvas& canvas = ui.canvas();
    const Box& box = card.box;
    Face face = face_for(tuning, card.upgrade);
    canvas.fill(box, solid(mix(palette::panel, face.colour, card.is_lit ? 0.2 : 0.05)));
    ui.rect(box, {.alpha = 0}, face.colour.faded(card.is_lit ? 1 : 0.4), 3);
    if (card.is_lit) ui.focus_ring(box);
    ui.tag({box.x + 14, box.y + 26}, card.key, palette::text);

    const Vec2 middle{box.centre().x, box.y + 78};
    canvas.glow(middle, 85, light(face.colour, 0.35));
    for (std::vector<Vec2>& stroke : face.icon) {
        for (Vec2& point : stroke) point = middle + point * 36.0;
        canvas.neon(stroke, 4, face.colour);
    }
    ui.text({middle.x, box.y + 148}, face.title,
            {Font::heading, palette::text, Align::centre, box.width - 24});
    ui.paragraph({box.x + 22, box.y + 180}, box.width - 44, face.effect, palette::quiet);
    if (card.upgrade == Upgrade::repair) return;
    ui.text({middle.x, box.y + box.height - 22},
            card.level == 0 ? "New" : fmt::format("Level {} → {}", card.level, std::int64_t{card.level} + 1),
            {Font::small, face.colour, Align::centre});
}

Box card_box(int index) {
    return box_around({page_centre.x + 324 * (index - 1), 410}, {300, 284});
}

}  // namespace

void Offers::draw(const Ui& ui, const SceneState& state) {
    const std::vector<int>& mine = state.frame.my_seats;
    const auto chooser = std::ranges::find_if(mine, [&](int number) {
        const SeatRow* seat = state.seat(number);
        return seat != nullptr && seat->offer[0] != nobody && ui.time_s() - chose_at_s_.at(number) > answer_s;
    });
    const int player = chooser == mine.end() ? nobody : static_cast<int>(chooser - mine.begin());
    shown_s_ = std::exchange(player_, player) == player ? shown_s_ + ui.step_s() : 0;
    if (shown_s_ == 0) lit_ = nobody;
    if (state.run.stage != Stage::choosing || state.frame.is_covered) return;

    ui.banner({page_centre.x, 150},
              state.run.mode == Mode::beacons
                  ? fmt::format("Beacon {} of {} is blue", state.blue_beacons(), beacon_count)
                  : fmt::format("Wave {} cleared", state.run.wave),
              Font::heading, palette::good);
    std::string words = "Choose an upgrade";
    if (is_open()) {
        if (mine.size() > 1) words = state.frame.seat(*chooser).name + ", choose an upgrade";
        ui.canvas().fill(box_around(page_centre, page_size), solid(palette::space, 0.6));
        const SeatRow& seat = *state.seat(*chooser);
        for (int index = 0; index < int{offer_count}; ++index) {
            const auto upgrade = static_cast<Upgrade>(seat.offer[index]);
            draw_card(ui, state.tuning,
                      {card_box(index), upgrade, entry_for(seat.upgrades, upgrade),
                       ui.keys().bindings().name(upgrade_shortcuts[index]), index == lit_});
        }
    } else {
        std::vector<std::string> names;
        for (const SeatRow& seat : state.seats) {
            if (seat.offer[0] != nobody && !state.frame.seat(seat.id).controls)
                names.push_back(state.frame.seat(seat.id).name);
        }
        if (names.empty()) return;
        words = fmt::format("Waiting for {}", fmt::join(names, ", "));
    }
    if (state.run.seconds_left > 0) words += fmt::format(" · {} s", state.run.seconds_left);
    ui.banner({page_centre.x, 222}, words, Font::body, palette::text);
}

void Offers::control(const Ui& ui, const SceneState& state, SceneOutput& output) {
    if (!is_open() || shown_s_ < guard_s) return;
    const Keys& keys = ui.keys();
    constexpr int count = offer_count;
    int chosen = nobody;
    for (int index = 0; index < count; ++index) {
        const bool is_under_mouse = card_box(index).contains(ui.mouse());
        if (is_under_mouse && keys.mouse().has_moved) lit_ = index;
        if ((is_under_mouse && keys.mouse().was_pressed) || keys.was_pressed(upgrade_shortcuts[index]) ||
            keys.was_pressed(static_cast<Keys::Key>(Keys::Key::Numpad1 + index))) {
            chosen = index;
        }
    }
    // A lone player uses the arrows and Enter, as in any menu. Otherwise the chooser uses their own keys.
    const auto players = static_cast<int>(output.inputs.size());
    const Input input = combined(keys.group_input(players == 1 ? 1 : player_),
                                 keys.pad_input(player_, players).value_or(Input{}));
    const auto tilt = static_cast<int>(std::lround(input.move.x));
    if (std::exchange(last_tilt_, tilt) != tilt && tilt != 0)
        lit_ = std::clamp((lit_ == nobody ? 1 : lit_) + tilt, 0, count - 1);
    if ((input.pressed & fire_button) != 0) chosen = std::exchange(lit_, lit_ == nobody ? 1 : lit_);
    if (chosen == nobody) return;
    chose_at_s_.at(state.frame.my_seats[player_]) = ui.time_s();
    output.commands.emplace_back(player_, Command{choose_upgrade_command, {state.run.wave, chosen}});
}

}  // namespace periapsis::wave_defence
