#include <fmt/core.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/host_name_verification.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "common/version.h"
#include "server/advisor/courier.h"
#include "server/advisor/name_lookup.h"
#include "server/advisor/protocol.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

// A firewall on the way may have forgotten a connection that has been idle for longer.
constexpr Duration longest_idle = 30s;

// A stream for Asio and Beast, with or without TLS, so that their templates are compiled once.
struct Connection {
    using executor_type = asio::any_io_executor;
    using Handler = std::function<void(error_code, std::size_t)>;

    executor_type get_executor() { return tls.get_executor(); }
    Tcp::socket& socket() { return tls.next_layer(); }

    template <typename Buffers, typename Then>
    void async_read_some(const Buffers& buffers, Then then) {
        const asio::mutable_buffer first = *asio::buffer_sequence_begin(buffers);
        const Handler handler = [kept = std::make_shared<Then>(std::move(then))](
                                    error_code error, std::size_t bytes) { (*kept)(error, bytes); };
        is_secure ? tls.async_read_some(first, handler) : socket().async_read_some(first, handler);
    }

    void write(const std::string& bytes, const Handler& then) {
        is_secure ? asio::async_write(tls, asio::buffer(bytes), then)
                  : asio::async_write(socket(), asio::buffer(bytes), then);
    }

    // Anything to read between requests, even the end of the stream, means that the service is done with it.
    bool is_still_open() {
        char byte = 0;
        error_code error;
        socket().non_blocking(true, error);
        socket().receive(asio::buffer(&byte, 1), Tcp::socket::message_peek, error);
        return error == asio::error::would_block && Clock::now() - used_at < longest_idle;
    }

    asio::ssl::stream<Tcp::socket> tls;
    bool is_secure = true;
    TimePoint used_at;
};

// What the exchanges share.
struct Line {
    Line(asio::io_context& io, ServiceUrl to) : io(io), url(std::move(to)), lookup(io, url.host, url.port) {
        context.set_default_verify_paths();
        context.set_verify_mode(asio::ssl::verify_peer);
        context.set_verify_callback(asio::ssl::host_name_verification(url.host));
        SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    }

    asio::io_context& io;
    ServiceUrl url;
    NameLookup lookup;
    asio::ssl::context context{asio::ssl::context::tls_client};
    std::vector<std::unique_ptr<Connection>> idle;
};

class Trip : public std::enable_shared_from_this<Trip> {
public:
    Trip(Line& line, std::string request, std::function<void(const Delivery&)> done)
        : line_(line),
          deadline_(line.io, advisor_timeout),
          request_(std::move(request)),
          done_(std::move(done)) {
        parser_.body_limit(max_advisor_bytes);
    }

    void start() {
        deadline_.async_wait(then([](Trip& self, error_code) { self.fail(Outcome::timeout, ""); }));
        while (!line_.idle.empty()) {
            connection_ = std::move(line_.idle.back());
            line_.idle.pop_back();
            if (connection_->is_still_open()) return send();
        }
        connection_ =
            std::make_unique<Connection>(Connection{{line_.io, line_.context}, line_.url.is_secure});
        line_.lookup.find(
            [weak = weak_from_this()](const NameLookup::Endpoints& endpoints, const std::string& cause) {
                const std::shared_ptr<Trip> self = weak.lock();
                if (self && self->done_)
                    endpoints.empty() ? self->fail(Outcome::unreachable, cause) : self->connect(endpoints);
            });
    }

    void abandon() {
        done_ = nullptr;
        deadline_.cancel();
        error_code ignored;
        if (connection_) connection_->socket().close(ignored);
    }

private:
    // A handler that keeps the trip alive, and does nothing once it is over.
    struct Step {
        void operator()(error_code error) const {
            if (trip->done_) next(*trip, error);
        }
        void operator()(error_code error, const auto& /*result*/) const { (*this)(error); }

        std::shared_ptr<Trip> trip;
        void (*next)(Trip&, error_code);
    };
    Step then(void (*next)(Trip&, error_code)) { return {shared_from_this(), next}; }

    void connect(const NameLookup::Endpoints& endpoints) {
        const auto is_local = [](const Tcp::endpoint& endpoint) { return endpoint.address().is_loopback(); };
        if (!connection_->is_secure && !std::ranges::all_of(endpoints, is_local))
            return fail(Outcome::unreachable, "plain http is for loopback only");
        asio::async_connect(connection_->socket(), endpoints, then([](Trip& self, error_code error) {
                                error ? self.fail(Outcome::unreachable, error.message()) : self.shake_hands();
                            }));
    }

    void shake_hands() {
        error_code is_a_name;
        connection_->socket().set_option(Tcp::no_delay(true), is_a_name);
        if (!connection_->is_secure) return send();
        asio::ip::make_address(line_.url.host, is_a_name);
        if (is_a_name) SSL_set_tlsext_host_name(connection_->tls.native_handle(), line_.url.host.c_str());
        connection_->tls.async_handshake(
            asio::ssl::stream_base::client, then([](Trip& self, error_code error) {
                if (!error) return self.send();
                const long verdict = SSL_get_verify_result(self.connection_->tls.native_handle());
                if (verdict == X509_V_OK) return self.fail(Outcome::unreachable, "TLS: " + error.message());
                self.fail(Outcome::certificate, verdict == X509_V_ERR_UNSPECIFIED
                                                    ? "it is for another host"
                                                    : X509_verify_cert_error_string(verdict));
            }));
    }

    void send() {
        has_left_ = true;
        connection_->write(request_, then([](Trip& self, error_code error) {
                               error ? self.fail(Outcome::cut_off, error.message()) : self.read();
                           }));
    }

    // A piece at a time: when Beast reads a whole message, it can miss a length that is over the limit.
    void read() {
        http::async_read_some(*connection_, buffer_, parser_, then([](Trip& self, error_code error) {
            if (!error) return self.parser_.is_done() ? self.deliver() : self.read();
            const bool is_large = error == http::error::body_limit || error == http::error::header_limit ||
                                  error == http::error::buffer_overflow;
            const bool is_cut = error == http::error::partial_message ||
                                error == http::error::end_of_stream ||
                                error.category() != make_error_code(http::error::bad_status).category();
            self.fail(is_large ? Outcome::too_large
                      : is_cut ? Outcome::cut_off
                               : Outcome::malformed,
                      error.message());
        }));
    }

    void deliver() {
        auto& reply = parser_.get();
        if (parser_.keep_alive() && buffer_.size() == 0 && reply.result_int() >= 200) {
            connection_->used_at = Clock::now();
            line_.idle.push_back(std::move(connection_));
        }
        finish({.status = reply.result_int(),
                .body = std::move(reply.body()),
                .retry_after =
                    read_retry_after(std::string(reply["retry-after-ms"]),
                                     std::string(reply[http::field::retry_after]), std::time(nullptr))});
    }

    void fail(Outcome outcome, std::string cause) {
        finish({.outcome = outcome, .has_left = has_left_, .cause = std::move(cause)});
    }

    void finish(const Delivery& delivery) {
        const auto done = std::move(done_);
        abandon();
        done(delivery);
    }

    Line& line_;
    asio::steady_timer deadline_;
    std::string request_;
    // Null once it is over.
    std::function<void(const Delivery&)> done_;
    std::unique_ptr<Connection> connection_;
    bool has_left_ = false;
    boost::beast::flat_buffer buffer_{max_advisor_bytes};
    http::response_parser<http::string_body> parser_;
};

class HttpCourier final : public Courier {
public:
    HttpCourier(asio::io_context& io, ServiceUrl url, const std::string& key)
        : line_(io, std::move(url)),
          head_(fmt::format(
              "POST {} HTTP/1.1\r\nHost: {}\r\nAuthorization: Bearer {}\r\nUser-Agent: periapsis/{}\r\n"
              "Accept: application/json\r\nContent-Type: application/json\r\n",
              line_.url.target, line_.url.authority, key, release)) {}

    std::shared_ptr<void> post(const std::string& body, std::function<void(const Delivery&)> done) override {
        const auto trip = std::make_shared<Trip>(
            line_, fmt::format("{}Content-Length: {}\r\n\r\n{}", head_, body.size(), body), std::move(done));
        trip->start();
        return {trip.get(), [trip](void*) { trip->abandon(); }};
    }

private:
    Line line_;
    std::string head_;
};

}  // namespace

std::unique_ptr<Courier> make_http_courier(asio::io_context& io, ServiceUrl url, const std::string& key) {
    return std::make_unique<HttpCourier>(io, std::move(url), key);
}

}  // namespace periapsis
