// What the admin port answers.
#pragma once

#include "server/admin/http.h"
#include "server/games/catalog.h"
#include "server/net/stats.h"
#include "server/rooms/directory.h"

namespace periapsis {

// A shard that has not woken for this long is stuck.
constexpr Duration stall_limit = 3s;

struct AdminView {
    const Catalog& catalog;
    const Directory& directory;
    const Stats& stats;
    const std::string& admin_token;
};

HttpReply route(const AdminView& server, const HttpRequest& request, TimePoint now);

}  // namespace periapsis
