#include "client/screens/room_view.h"

#include <fmt/format.h>

#include "client/input/keys.h"
#include "client/net/lobby.h"

namespace periapsis {
namespace {

constexpr int phrase_keys = 8;

}  // namespace

bool RoomView::has_free_seat() const {
    return std::ranges::any_of(
        room.seats(), [](const pb::Seat& seat) { return seat.member() == 0 && seat.use() != pb::SEAT_OFF; });
}

bool RoomView::plays_alone() const {
    return !my_seats.empty() && std::ranges::all_of(room.seats(), [this](const pb::Seat& seat) {
        return seat.member() == 0 || seat.member() == me;
    });
}

const ClientGame& RoomView::client_game() const {
    static const ClientGame unknown{.summary = "Update your game to play this one.",
                                    .hints = [](const Keys&, int, int) { return Hints(); },
                                    .draw_token = [](Canvas&, Vec2, int, Colour) {}};
    const ClientGame* found = find_client_game(room.game());
    return found != nullptr ? *found : unknown;
}

int RoomView::seconds_left(TimePoint now) const {
    const Duration left =
        session.state().room_received_at + std::chrono::milliseconds(room.next_phase_ms()) - now;
    return std::max(1, static_cast<int>(std::ceil(to_seconds(left))));
}

void invite_button(const Ui& ui, Box box, const RoomView& view) {
    if (!ui.button(box, "Copy invite")) return;
    const Invite invite = view.session.invite();
    Ui::copy(to_string(invite));
    view.toasts.add("Copied " + to_string(invite), palette::good);
    if (invite.address.host == "localhost" || invite.address.host.starts_with("127.")) {
        view.toasts.add("That address only works on this computer. Connect by one that friends can reach.",
                        palette::ember);
    }
}

void say_menu(const Ui& ui, Box box, const RoomView& view) {
    std::vector<std::string> items;
    for (const std::string& phrase : view.welcome.phrases()) {
        items.push_back(std::ssize(items) < phrase_keys ? fmt::format("F{}  {}", items.size() + 1, phrase)
                                                        : phrase);
    }
    if (const auto chosen = ui.dropdown(box, "say", "Say", items)) view.session.say(*chosen);
}

void say_by_key(const Ui& ui, const RoomView& view) {
    for (int phrase = 0; phrase < std::min(phrase_keys, view.welcome.phrases_size()); ++phrase) {
        if (ui.keys().was_pressed(static_cast<Keys::Key>(Keys::Key::F1 + phrase))) view.session.say(phrase);
    }
}

void people_menu(const Ui& ui, Box box, const RoomView& view) {
    std::set<std::uint32_t>& muted = view.session.muted();
    std::vector<std::string> items;
    std::vector<std::pair<std::uint32_t, bool>> removals;
    for (const pb::Member& member : view.room.members()) {
        if (member.id() == view.me) continue;
        items.push_back((muted.contains(member.id()) ? "Unmute " : "Mute ") + member.name());
        removals.emplace_back(member.id(), false);
        if (!view.is_owner()) continue;
        items.push_back("Remove " + member.name());
        removals.emplace_back(member.id(), true);
    }
    if (items.empty()) {
        ui.button(box, "People", Button::disabled);
    } else if (const auto chosen = ui.dropdown(box, "people", "People", items)) {
        const auto [member, removes] = removals[*chosen];
        if (removes) return view.session.request(remove_request(member));
        if (muted.erase(member) == 0) muted.insert(member);
    }
}

}  // namespace periapsis
