#include "server/admin/routes.h"

#include "server/admin/metrics.h"

namespace periapsis {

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
    return {404, "There is no such page. Try /healthz or /metrics.\n"};
}

}  // namespace periapsis
