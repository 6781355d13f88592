#include "server/admin/routes.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "common/link/keys.h"
#include "common/text.h"
#include "server/admin/metrics.h"

namespace periapsis {

namespace {

bool has_token(const AdminView& server, const HttpRequest& request) {
    constexpr std::string_view scheme = "bearer ";
    if (!lower_trimmed(request.authorization).starts_with(scheme)) return false;
    // Comparing digests takes a time that says nothing about the token.
    return digest(boost::trim_copy(request.authorization.substr(scheme.size()))) ==
           digest(server.admin_token);
}

HttpReply lobbies(const Directory& directory) {
    boost::json::array rooms;
    for (const RoomSummary* room : directory.open_rooms()) {
        rooms.push_back(boost::json::object{{"code", room->code},
                                            {"game", room->game},
                                            {"phase", phase_names.at(static_cast<std::size_t>(room->phase))},
                                            {"humans", room->humans},
                                            {"bots", room->bots}});
    }
    return {200, boost::json::serialize(rooms) + "\n", "application/json"};
}

}  // namespace

HttpReply route(const AdminView& server, const HttpRequest& request, TimePoint now) {
    if (request.method != "GET" && request.method != "HEAD") return {405, "Only GET is served here.\n"};
    if (request.path == "/healthz") {
        if (now - server.stats.last_wake.load() > stall_limit) return {503, "The game loop has stalled.\n"};
        return {200, "ok\n"};
    }
    if (request.path == "/metrics") {
        return {200, render_metrics(server.catalog, server.directory, server.stats),
                "text/plain; version=0.0.4; charset=utf-8"};
    }
    if (request.path == "/lobbies") {
        if (!server.directory.has_password() || has_token(server, request)) return lobbies(server.directory);
        return {401, "Send the state folder's admin-token as \"Authorization: Bearer TOKEN\".\n"};
    }
    return {404, "There is no such page. Try /healthz, /metrics or /lobbies.\n"};
}

}  // namespace periapsis
