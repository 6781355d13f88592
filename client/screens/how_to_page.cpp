// The "How to play" page: four pictures of one game, and its controls as they are bound now.
#include "client/gfx/art.h"
#include "client/screens/page.h"

namespace periapsis {
namespace {

class HowToPage final : public Page {
public:
    explicit HowToPage(const ClientGame& game) : game_(game) {}

    std::string title() const override { return "how to play"; }

    bool show(const Ui& ui) override {
        Canvas& canvas = ui.canvas();
        draw_quiet_backdrop(canvas, ui.time_s());
        ui.text({80, 62}, game_.title, {Font::heading});
        ui.text({80, 98}, game_.motto, {.colour = palette::accent});
        Box card{80, 136, 268, 412};
        for (const Lesson& lesson : game_.lessons) {
            const Box picture{card.x, card.y, card.width, 200};
            canvas.fill(card, solid(palette::panel, 0.95));
            canvas.fill(picture, solid(rgb(0x070A1C)));
            canvas.set_transform({picture.centre()}, picture);
            lesson.draw(canvas, ui.time_s());
            canvas.set_transform();
            ui.rect(card, {.alpha = 0}, palette::edge, 3);
            ui.text({card.x + 18, card.y + 228}, lesson.title, {.max_width = card.width - 36});
            ui.paragraph({card.x + 18, card.y + 252}, card.width - 36, lesson.text, palette::quiet,
                         Font::small);
            card.x += 284;
        }
        ui.hints({page_centre.x, 590}, game_.hints(ui.keys(), 0, 1), palette::accent);
        return ui.button({1000, 634, 200, 54}, "Got it", Button::primary) || ui.wants_back();
    }

private:
    const ClientGame& game_;
};

}  // namespace

std::unique_ptr<Page> open_how_to(const ClientGame& game) {
    return std::make_unique<HowToPage>(game);
}

}  // namespace periapsis
