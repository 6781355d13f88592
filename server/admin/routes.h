// What the admin port answers.
#pragma once

#include "server/admin/access.h"
#include "server/admin/history.h"
#include "server/admin/server_view.h"

namespace periapsis {

class Routes {
public:
    Routes(ServerView server, Access access) : server_(std::move(server)), access_(std::move(access)) {}

    HttpReply answer(HttpRequest request, TimePoint now);
    // Call it a few times a second.
    void poll(TimePoint now) { history_.poll(server_.directory.registry, server_.shards, now); }

private:
    HttpReply answer_page(const HttpRequest& request, TimePoint now) const;
    HttpReply answer_api(const HttpRequest& request, std::string_view name, TimePoint now);
    HttpReply report(std::string_view name, TimePoint now) const;

    ServerView server_;
    Access access_;
    History history_;
};

}  // namespace periapsis
