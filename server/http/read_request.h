// Parses the bytes received on an admin connection into a request, or into an error reply.
#pragma once

#include <optional>
#include <variant>

#include "server/http/server.h"

namespace periapsis {

constexpr std::size_t max_http_header_bytes = std::size_t{8} * 1024;
constexpr std::size_t max_http_body_bytes = std::size_t{4} * 1024;
// This also bounds the chunk-size lines of a chunked body, which Beast does not limit.
constexpr std::size_t max_http_request_bytes = max_http_header_bytes + max_http_body_bytes;

// Takes all the bytes received so far. Returns nothing if it needs more, which cannot happen once there are
// max_http_request_bytes.
std::optional<std::variant<HttpRequest, HttpReply>> read_request(std::string_view bytes);

}  // namespace periapsis
