#include "client/games/wave_defence/cards.h"

#include <fmt/format.h>

namespace periapsis::wave_defence {
namespace {

using Strokes = std::vector<std::vector<Vec2>>;

struct Face {
    std::string title;
    std::string effect;
    Colour colour;
    // Within 1 of the origin.
    Strokes icon;
};

Face face_for(const Figures& figures, Upgrade upgrade) {
    constexpr Colour gun = rgb(0xFF9A3D);
    constexpr Colour hull = rgb(0x62F0A0);
    constexpr Colour trick = rgb(0xC48BFF);
    switch (upgrade) {
        case Upgrade::fire_rate:
            return {"Fire rate",
                    fmt::format("Fire {:.0f}% faster.", 100 * figures.fire_rate_step),
                    gun,
                    {{{-1, 0}, {-0.65, 0}},
                     {{-0.4, 0}, {-0.05, 0}},
                     {{0.2, 0}, {1, 0}},
                     {{0.6, -0.4}, {1, 0}, {0.6, 0.4}}}};
        case Upgrade::damage:
            return {"Damage",
                    fmt::format("Bullets hit {:.0f}% harder.", 100 * figures.damage_step),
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
                    fmt::format("Fly {:.0f}% faster.", 100 * figures.thrusters_step),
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

}  // namespace

void draw_card(const Ui& ui, const Figures& figures, const Card& card) {
    Canvas& canvas = ui.canvas();
    const Box& box = card.box;
    Face face = face_for(figures, card.upgrade);
    canvas.fill(box, solid(mix(palette::panel, face.colour, card.is_lit ? 0.2 : 0.05)));
    ui.plate(box, {.alpha = 0}, face.colour.faded(card.is_lit ? 1 : 0.4), 3);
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

}  // namespace periapsis::wave_defence
