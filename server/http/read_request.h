// Turns the bytes that have come on an admin connection into a request, or into its refusal.
#pragma once

#include <optional>
#include <variant>

#include "server/http/server.h"

namespace periapsis {

constexpr std::size_t max_http_header_bytes = std::size_t{8} * 1024;
constexpr std::size_t max_http_body_bytes = std::size_t{4} * 1024;
// This also bounds the lines around a body's chunks, which Beast lets grow without end.
constexpr std::size_t max_http_request_bytes = max_http_header_bytes + max_http_body_bytes;

// Takes all the bytes so far. Gives nothing if it needs more, which it never does at max_http_request_bytes.
std::optional<std::variant<HttpRequest, HttpReply>> read_request(std::string_view bytes);

}  // namespace periapsis
