#include "server/tools/admin_client.h"

#include <fmt/format.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

namespace periapsis {

HttpReply ask_admin(const Address& admin, const HttpRequest& request) {
    namespace asio = boost::asio;
    namespace http = boost::beast::http;
    using boost::system::error_code;

    std::vector<asio::ip::tcp::endpoint> endpoints;
    for (const Endpoint endpoint : resolve(admin))
        endpoints.emplace_back(asio::ip::address_v4(endpoint.ip == 0 ? loopback_ip : endpoint.ip),
                               endpoint.port);
    http::request<http::string_body> message(http::string_to_verb(request.method), request.path, 11,
                                             request.body);

    if (!request.authorization.empty()) message.set(http::field::authorization, request.authorization);
    message.prepare_payload();

    asio::io_context io;
    asio::ip::tcp::socket socket(io);
    boost::beast::flat_buffer buffer;
    http::response<http::string_body> response;
    error_code outcome = asio::error::timed_out;
    asio::async_connect(socket, endpoints, [&](error_code error, const asio::ip::tcp::endpoint& reached) {
        message.set(http::field::host, reached.address().to_string());
        // The request is small enough for the socket's buffer, so this does not wait.
        if (!error) http::write(socket, message, error);
        if (error) outcome = error;
        if (!error)
            http::async_read(socket, buffer, response,
                             [&](error_code read_error, std::size_t) { outcome = read_error; });
    });
    io.run_for(http_timeout);
    if (outcome) {
        throw std::runtime_error(
            fmt::format("no server answers on TCP {}:{} ({}); is it running, with that as its --admin?",
                        admin.host, admin.port, outcome.message()));
    }
    return {response.result_int(), response.body()};
}

}  // namespace periapsis
