// A fleet as the gateway last saw it: which server has a code, the public rooms, and the space for more.
#pragma once

#include <map>

#include "server/directory/expected_rooms.h"
#include "server/fleet/record.h"
#include "server/telemetry/stats.h"

namespace periapsis {

class FleetView {
public:
    // Only servers with this identity count.
    explicit FleetView(std::string identity) : identity_(std::move(identity)) {}

    const std::string& identity() const { return identity_; }

    // Gives what the operator must put right, if anything.
    std::string replace(std::vector<Record> records, TimePoint now);
    // Replaces one server's record with a newer one.
    void update(Record record);

    std::optional<Endpoint> find(const std::string& code) const;
    // Empty if there is no such server.
    std::string id_at(Endpoint endpoint) const;
    bool is_empty() const { return servers_.empty(); }
    std::span<const RoomSummary* const> open_rooms() const { return listed_; }
    // The server of the best room for a quick match. The seat counts as taken.
    std::optional<Endpoint> take_seat(const std::string& game, const std::string& excluded_id);
    // Someone is on the way to open a room for a quick match, which others should share before it is
    // published.
    void expect_room(RoomSummary room, TimePoint now);

    // The most new rooms that any one server can take.
    int most_places(const std::string& excluded_id) const;
    FleetFigures figures() const;

private:
    bool is_usable(const Record& record) const;

    std::string identity_;
    // By id.
    std::multimap<std::string, Record> servers_;
    std::vector<RoomSummary> rooms_;
    std::vector<RoomSummary*> listed_;
    ExpectedRooms expected_;
};

}  // namespace periapsis
