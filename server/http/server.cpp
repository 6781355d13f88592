#include "server/http/server.h"

#include <fmt/format.h>

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/json/value.hpp>
#include <list>

#include "common/os/report.h"
#include "server/http/read_request.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(Tcp::socket socket, const HttpHandler& handler)
        : socket_(std::move(socket)), deadline_(socket_.get_executor(), http_timeout), handler_(handler) {}

    void start() {
        deadline_.async_wait([self = shared_from_this()](error_code) { self->close(); });
        read();
    }

    void close() {
        error_code ignored;
        socket_.close(ignored);
        deadline_.cancel();
    }

private:
    void read() {
        socket_.async_read_some(asio::buffer(bytes_) + received_,
                                [self = shared_from_this()](error_code error, std::size_t count) {
                                    error ? self->close() : self->take(count);
                                });
    }

    void take(std::size_t count) {
        received_ += count;
        const auto outcome = read_request({bytes_.data(), received_});
        if (!outcome) return read();
        const HttpRequest* request = std::get_if<HttpRequest>(&*outcome);
        if (request == nullptr) return answer(std::get<HttpReply>(*outcome), true);
        answer(handler_(*request), request->method != "HEAD");
    }

    void answer(HttpReply reply, bool with_body) {
        response_.result(reply.status);
        response_.set(http::field::content_type, reply.content_type);
        response_.set(http::field::cache_control, "no-store");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Content-Security-Policy",
                      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        response_.set("Cross-Origin-Resource-Policy", "same-origin");
        if (reply.status == 401) response_.set(http::field::www_authenticate, "Bearer");
        response_.keep_alive(false);
        response_.content_length(reply.body.size());
        if (with_body) response_.body() = std::move(reply.body);
        http::async_write(socket_, response_,
                          [self = shared_from_this()](error_code, std::size_t) { self->close(); });
    }

    Tcp::socket socket_;
    asio::steady_timer deadline_;
    const HttpHandler& handler_;
    std::array<char, max_http_request_bytes> bytes_{};
    std::size_t received_ = 0;
    http::response<http::string_body> response_;
};

class Listener : public std::enable_shared_from_this<Listener> {
public:
    Listener(asio::io_context& io, Endpoint endpoint, HttpHandler handler)
        : acceptor_(io, {asio::ip::address_v4(endpoint.ip), endpoint.port}),
          pause_(io),
          handler_(std::move(handler)) {}

    void accept() {
        acceptor_.async_accept([self = shared_from_this()](error_code error, Tcp::socket socket) {
            if (!error) self->start(std::move(socket));
            // When the process is out of descriptors, accepting again at once would only spin.
            self->pause_.expires_after(error ? 100ms : 0ms);
            self->pause_.async_wait([self](error_code) { self->accept(); });
        });
    }

private:
    void start(Tcp::socket socket) {
        std::erase_if(exchanges_, [](const auto& exchange) { return exchange.expired(); });
        // Closes the oldest connection, so that stalled requests cannot lock a health check out.
        if (exchanges_.size() == max_http_connections) {
            exchanges_.front().lock()->close();
            exchanges_.pop_front();
        }
        const auto exchange = std::make_shared<Exchange>(std::move(socket), handler_);
        exchanges_.push_back(exchange);
        exchange->start();
    }

    Tcp::acceptor acceptor_;
    asio::steady_timer pause_;
    HttpHandler handler_;
    std::list<std::weak_ptr<Exchange>> exchanges_;
};

}  // namespace

HttpReply as_json(const boost::json::value& value, unsigned status) {
    return {status, to_json(value) + "\n", "application/json"};
}

HttpReply failure(unsigned status, std::string_view sentence) {
    return as_json(boost::json::object{{"error", sentence}}, status);
}

void serve_http(asio::io_context& io, Endpoint endpoint, HttpHandler handler) {
    try {
        std::make_shared<Listener>(io, endpoint, std::move(handler))->accept();
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error(fmt::format("cannot listen on TCP {} for --admin: {}", to_string(endpoint),
                                             error.code().message()));
    }
}

}  // namespace periapsis
