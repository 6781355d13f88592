// What the admin API says of the server. docs/admin-api.md describes each.
#pragma once

#include <boost/json/value.hpp>

#include "server/admin/history.h"
#include "server/admin/server_view.h"

namespace periapsis {

// A player's id, such as K7XF-2.
std::string id_of(const RoomSummary& room, const Person& person);
// A ban's id: its address, or the start of its device id.
std::string id_of(const Ban& ban);

boost::json::value status_report(const ServerView& server, const History& history, TimePoint now);
boost::json::value history_report(const History& history, TimePoint now);
boost::json::value lobbies_report(const RoomRegistry& registry);
boost::json::value rooms_report(const RoomRegistry& registry);
boost::json::value players_report(const RoomRegistry& registry);
boost::json::value bans_report(const Bans& bans);
boost::json::value advisor_report(const Advisor* advisor, TimePoint now);
boost::json::value picture_report(const RoomRegistry::Entry& room);

// Prometheus text. Every series exists from the start, and none holds a name or a code.
std::string render_metrics(const ServerView& server);

}  // namespace periapsis
