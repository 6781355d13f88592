#include "client/screens/toasts.h"

#include <fmt/format.h>

#include "client/audio/director.h"

namespace periapsis {
namespace {

constexpr std::size_t max_toasts = 4;
constexpr double toast_s = 4;
constexpr double announcement_s = 12;

}  // namespace

void Toasts::add(const std::string& text, Colour colour) {
    std::erase_if(toasts_, [&text](const Toast& toast) { return toast.text == text; });
    toasts_.push_back({text, colour, toast_s});
    if (toasts_.size() > max_toasts) toasts_.pop_front();
}

void Toasts::add(const pb::Notice& notice, const SessionState& state) {
    if (notice.has_refusal()) return add(notice.refusal().text(), palette::ember);
    if (const std::string& refusal = notice.command_result().refusal(); !refusal.empty())
        return add(refusal, palette::ember);
    if (notice.has_announcement())
        announcement_ = {"Server: " + notice.announcement(), palette::side(3), announcement_s};
    if (!notice.has_news()) return;

    const pb::News& news = notice.news();
    const std::string& name = news.name();
    const bool is_me = news.member() == state.member;
    switch (news.kind()) {
        case pb::News::JOINED: return is_me ? void() : add(name + " joined");
        case pb::News::LEFT: return add(name + " left");
        case pb::News::REMOVED: return add(name + " was removed");
        case pb::News::LOST: return add(name + " lost the connection");
        case pb::News::NEW_OWNER: return add(is_me ? "You own the room now" : name + " owns the room now");
        case pb::News::SAID:
            if (!state.welcome || news.phrase() >= static_cast<unsigned>(state.welcome->phrases_size()))
                return;
            return add(fmt::format("{}: {}", name, state.welcome->phrases(static_cast<int>(news.phrase()))),
                       palette::accent);
        default: return;
    }
}

void Toasts::draw(const Ui& ui, Place place) {
    const bool is_in_match = place == Place::match;
    const bool is_cornered = place != Place::lobby;
    announcement_.left_s -= ui.step_s();
    if (const double alpha = std::min(1.0, announcement_.left_s * 2); alpha > 0) {
        const Font font = is_in_match ? Font::small : Font::body;
        const double width = std::min(ui.width_of(announcement_.text, font) + 2, 700.0);
        const Box box{page_centre.x - width / 2 - 14, is_in_match ? 68.0 : 166.0, width + 28,
                      ui.paragraph_height(announcement_.text, width, font) + 14};
        ui.rect(box, palette::panel.faded((is_in_match ? 0.65 : 0.95) * alpha),
                announcement_.colour.faded(alpha));
        ui.paragraph(box.corner() + Vec2(14, 7), width, announcement_.text, announcement_.colour.faded(alpha),
                     font);
    }

    double y = is_cornered ? 84 : 550;
    for (Toast& toast : toasts_) {
        if (toast.left_s == toast_s) ui.sound().chime();
        toast.left_s -= ui.step_s();
        const double alpha = std::clamp(std::min(toast.left_s * 2, (toast_s - toast.left_s) * 8), 0.0, 1.0);
        const double width = std::min(ui.width_of(toast.text, Font::small), 900.0);
        const Box box{is_cornered ? page_size.x - width - 44 : page_centre.x - width / 2 - 14, y - 16,
                      width + 28, 32};
        ui.rect(box, palette::control.faded(0.95 * alpha), toast.colour.faded(0.5 * alpha));
        ui.text(box.centre(), toast.text, {Font::small, toast.colour.faded(alpha), Align::centre, width});
        y += is_cornered ? 38 : -38;
    }
    std::erase_if(toasts_, [](const Toast& toast) { return toast.left_s <= 0; });
}

}  // namespace periapsis
