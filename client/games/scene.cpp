#include "client/games/scene.h"

#include "client/gui/touch_controls.h"
#include "common/replay/format.h"

namespace periapsis {

std::vector<SeatLabel> labels_of(const Roster& roster, const Keys& keys) {
    std::vector<SeatLabel> labels;
    labels.reserve(max_seats);
    for (const Roster::Seat& seat : roster.seats)
        labels.push_back(
            {.name = seat.name, .is_person = seat.is_person, .is_away = seat.is_away, .losses = seat.losses});
    labels.resize(max_seats);
    const auto players = static_cast<int>(roster.my_seats.size());
    for (int player = 0; player < players; ++player)
        labels.at(roster.my_seats[player]).controls = keys.names_for(player, players);
    return labels;
}

void Scene::control(const Ui& ui, const SceneFrame& /*frame*/, SceneOutput& output) {
    const auto players = static_cast<int>(output.inputs.size());
    for (int player = 0; player < players; ++player)
        output.inputs[player] = ui.keys().input_for(player, players);
    if (players > 0)
        output.inputs[0] = combined(output.inputs[0], read_on_screen(ui, OtherHalf::two_buttons));
}

}  // namespace periapsis
