#include "server/fleet/fleet_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "server/directory/codes.h"
#include "server/directory/listing.h"
#include "server/fleet/cluster.h"

namespace periapsis {

bool FleetView::is_usable(const Record& record) const {
    return record.is_alive() && record.identity == identity_ && record.id.size() == code_length &&
           record.ip != 0 && !record.ports.empty();
}

std::string FleetView::replace(std::vector<Record> records, TimePoint now) {
    std::string fault = records.empty() ? "the fleet has no servers; check its name and namespace" : "";
    servers_.clear();
    rooms_.clear();
    for (Record& record : records) {
        if (!record.identity.empty() && record.identity != identity_)
            fault = fmt::format("{} has another identity, and is not used; give all the same identity_file",
                                record.name);
        if (!record.identity.empty() && record.ip == 0)
            fault = fmt::format("{} has no IPv4 address, and is not used", record.name);
        if (!is_usable(record)) continue;
        if (const auto twin = servers_.find(record.id); twin != servers_.end())
            fault = fmt::format("{} and {} both begin their codes with {}; delete one", twin->second.name,
                                record.name, record.id);
        for (RoomSummary& room : read_open_rooms(std::exchange(record.open_rooms, {})))
            rooms_.push_back(std::move(room));
        servers_.emplace(record.id, std::move(record));
    }
    listed_.clear();
    for (RoomSummary& room : rooms_) listed_.push_back(&room);
    std::ranges::sort(listed_, is_more_inviting);
    expected_.expire(now);
    return fault;
}

void FleetView::update(Record record) {
    std::erase_if(servers_, [&record](const auto& server) { return server.second.name == record.name; });
    if (is_usable(record)) servers_.emplace(record.id, std::move(record));
}

// The code's prefix picks the server, because a server's list of codes lags its rooms by a second or two.
std::optional<Endpoint> FleetView::find(const std::string& code) const {
    const Record* found = nullptr;
    for (auto [at, end] = servers_.equal_range(code.substr(0, code_length)); at != end; ++at) {
        if (found == nullptr || std::ranges::count(at->second.codes, code) > 0) found = &at->second;
    }
    if (found == nullptr) return std::nullopt;
    return Endpoint{found->ip, static_cast<std::uint16_t>(found->ports.front())};
}

std::string FleetView::id_at(Endpoint endpoint) const {
    for (const auto& [id, server] : servers_) {
        if (server.ip == endpoint.ip && server.ports.front() == endpoint.port) return id;
    }
    return "";
}

std::optional<Endpoint> FleetView::take_seat(const std::string& game, const std::string& excluded_id) {
    const auto is_reachable = [&](const RoomSummary& room) {
        return room.code.compare(0, code_length, excluded_id) != 0 && find(room.code);
    };
    for (RoomSummary* room : listed_) {
        if (!suits_quick_match(*room, game) || !is_reachable(*room)) continue;
        --room->free_seats;
        return find(room->code);
    }
    const RoomSummary* expected = expected_.take_seat(game, is_reachable);
    return expected != nullptr ? find(expected->code) : std::nullopt;
}

void FleetView::expect_room(RoomSummary room, TimePoint now) {
    constexpr Duration time_to_be_published = 3s;
    expected_.add(std::move(room), now + time_to_be_published);
}

int FleetView::most_places(const std::string& excluded_id) const {
    int most = 0;
    for (const auto& [id, server] : servers_) {
        if (id != excluded_id && server.rooms && server.players)
            most =
                std::max(most, std::min(server.rooms->spare(), server.players->spare() / players_per_place));
    }
    return most;
}

FleetFigures FleetView::figures() const {
    FleetFigures figures{.servers = static_cast<int>(servers_.size())};
    for (const auto& [id, server] : servers_) {
        figures.rooms += server.rooms.value_or(Counter{}).count;
        figures.spare_rooms += server.rooms.value_or(Counter{}).spare();
        figures.people += server.players.value_or(Counter{}).count;
    }
    return figures;
}

}  // namespace periapsis
