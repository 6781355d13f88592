#include "client/screens/overlay.h"

#include <fmt/format.h>

namespace periapsis {

void draw_ping(const Ui& ui, Vec2 right, const LinkQuality& link) {
    const bool is_poor = link.round_trip > 200ms || link.loss > 0.05 || link.jitter > 40ms;
    ui.caption(right, fmt::format("{}{} ms", is_poor ? "Poor connection · " : "Ping ", link.round_trip / 1ms),
               is_poor ? palette::ember : palette::quiet, Align::right);
}

void draw_overlay(const Ui& ui, const std::optional<LinkQuality>& link, const FrameCost& cost) {
    const auto ms = [](double seconds) { return fmt::format("{:.1f} ms", seconds * 1000); };
    Hints rows{{"Frame", ms(cost.period_s)},
               {"Game code", ms(cost.own_s)},
               {"Draw calls", std::to_string(cost.draw_calls)}};
    if (link) {
        rows.insert(rows.begin(), {{"Ping", ms(to_seconds(link->round_trip))},
                                   {"Loss", fmt::format("{:.1f}%", 100 * link->loss)},
                                   {"Jitter", ms(to_seconds(link->jitter))},
                                   {"Buffer", ms(to_seconds(link->buffer))}});
    }
    const double height = 22.0 * static_cast<double>(rows.size()) + 14;
    Box box{1076, 660 - height, 192, height};
    ui.rect(box, palette::space.faded(0.85), palette::edge, 8);
    for (const auto& [name, value] : rows) {
        ui.text({box.x + 12, box.y + 18}, name, {Font::small, palette::quiet});
        ui.text({box.x + box.width - 12, box.y + 18}, value, {Font::small, palette::text, Align::right});
        box.y += 22;
    }
}

}  // namespace periapsis
