#include "server/http/read_request.h"

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace periapsis {

std::optional<std::variant<HttpRequest, HttpReply>> read_request(std::string_view bytes) {
    namespace http = boost::beast::http;
    http::request_parser<http::string_body> parser;
    // Beast's header limit does not count lines that it has already parsed, so the limit is enforced by
    // giving it only max_http_header_bytes at first.
    parser.header_limit(max_http_request_bytes);
    parser.body_limit(max_http_body_bytes);
    boost::system::error_code error;
    std::size_t used = parser.put(boost::asio::buffer(bytes, max_http_header_bytes), error);
    while (!error && !parser.is_done() && used < std::min(bytes.size(), max_http_request_bytes))
        used += parser.put(boost::asio::buffer(bytes, max_http_request_bytes) + used, error);

    const bool needs_more = error ? error == http::error::need_more : !parser.is_done();
    if (error == http::error::header_limit ||
        (needs_more && !parser.is_header_done() && bytes.size() >= max_http_header_bytes))
        return failure(431, "The request's header is too long.");
    // Newer releases of Beast give up on a chunk's line at 8 KiB, with this error.
    const bool has_long_line = error == http::error::bad_chunk_extension && bytes.size() >= 8192;
    if (error == http::error::body_limit || has_long_line ||
        (needs_more && bytes.size() >= max_http_request_bytes))
        return failure(413, "That is too long for the server to take.");
    if (needs_more) return std::nullopt;
    if (error) return failure(400, "That is not an HTTP request.");

    const auto& request = parser.get();
    const std::string target(request.target());
    return HttpRequest{.method = std::string(request.method_string()),
                       .path = target.substr(0, target.find('?')),
                       .authorization = std::string(request[http::field::authorization]),
                       .host = std::string(request[http::field::host]),
                       .origin = std::string(request[http::field::origin]),
                       .body = request.body(),
                       .has_query = target.find('?') != std::string::npos};
}

}  // namespace periapsis
