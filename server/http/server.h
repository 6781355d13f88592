// A small HTTP server that answers each request and closes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/base/clock.h"
#include "common/os/address.h"

namespace boost::asio {
class io_context;
}

namespace boost::json {
class value;
}

namespace periapsis {

constexpr int max_http_connections = 64;
constexpr Duration http_timeout = 5s;

struct HttpRequest {
    std::string method;
    // Without the query.
    std::string path;
    std::string authorization;
    std::string host;
    std::string origin;
    std::string body;
    bool has_query = false;
};

struct HttpReply {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
};

HttpReply as_json(const boost::json::value& value, unsigned status = 200);
HttpReply failure(unsigned status, std::string_view sentence);

using HttpHandler = std::function<HttpReply(const HttpRequest&)>;

// Serves for as long as `io` runs. Throws if it cannot listen.
void serve_http(boost::asio::io_context& io, Endpoint endpoint, HttpHandler handler);

}  // namespace periapsis
