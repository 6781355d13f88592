#include "server/http/client.h"

#include <fmt/format.h>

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

#include "common/base/version.h"
#include "server/http/name_lookup.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;

// A firewall on the way may have forgotten a connection that has been idle for longer.
constexpr Duration longest_idle = 30s;
// Of the header, or of one step through the body.
constexpr std::size_t max_piece_bytes = std::size_t{64} * 1024;

// A stream for Asio and Beast, with or without TLS, so that their templates are compiled once.
struct Connection {
    using executor_type = asio::any_io_executor;
    using Handler = std::function<void(error_code, std::size_t)>;

    executor_type get_executor() { return tls.get_executor(); }
    Tcp::socket& socket() { return tls.next_layer(); }

    template <typename Buffers, typename Then>
    void async_read_some(const Buffers& buffers, Then then) {
        const asio::mutable_buffer first = *asio::buffer_sequence_begin(buffers);
        const Handler handler = [this, kept = std::make_shared<Then>(std::move(then))](error_code error,
                                                                                       std::size_t bytes) {
            if (std::exchange(piece_bytes, piece_bytes + bytes) > max_piece_bytes)
                error = http::error::buffer_overflow;
            (*kept)(error, bytes);
        };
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
    // Beast's limit on a header forgets the lines that it has parsed.
    std::size_t piece_bytes = 0;
};

// What the exchanges share.
struct Line : WebService {
    Line(asio::io_context& io, WebService service)
        : WebService(std::move(service)), io(io), lookup(io, url.host, url.port) {
        error_code error;
        authorities.empty() ? context.set_default_verify_paths(error)
                            : context.load_verify_file(authorities, error);
        if (error)
            throw std::runtime_error(
                fmt::format("cannot read the certificates in {}: {}", authorities, error.message()));
        context.set_verify_mode(asio::ssl::verify_peer);
        context.set_verify_callback(asio::ssl::host_name_verification(url.host));
        SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
    }

    asio::io_context& io;
    NameLookup lookup;
    asio::ssl::context context{asio::ssl::context::tls_client};
    std::vector<std::unique_ptr<Connection>> idle;
};

class Trip : public std::enable_shared_from_this<Trip> {
public:
    Trip(Line& line, std::string request, WebClient::Done done)
        : line_(line),
          deadline_(line.io, line.timeout),
          request_(std::move(request)),
          done_(std::move(done)) {
        parser_.body_limit(line.max_reply_bytes);
    }

    void start() {
        deadline_.async_wait(then([](Trip& self, error_code) { self.fail(WebFailure::timeout, ""); }));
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
                    endpoints.empty() ? self->fail(WebFailure::unreachable, cause) : self->connect(endpoints);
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
            return fail(WebFailure::unreachable, "plain http is for loopback only");
        asio::async_connect(connection_->socket(), endpoints, then([](Trip& self, error_code error) {
                                error ? self.fail(WebFailure::unreachable, error.message())
                                      : self.shake_hands();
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
                if (verdict == X509_V_OK)
                    return self.fail(WebFailure::unreachable, "TLS: " + error.message());
                self.fail(WebFailure::certificate, verdict == X509_V_ERR_UNSPECIFIED
                                                       ? "it is for another host"
                                                       : X509_verify_cert_error_string(verdict));
            }));
    }

    void send() {
        has_left_ = true;
        connection_->write(request_, then([](Trip& self, error_code error) {
                               error ? self.fail(WebFailure::cut_off, error.message()) : self.read();
                           }));
    }

    // A piece at a time: when Beast reads a whole message, it can miss a length that is over the limit.
    void read() {
        connection_->piece_bytes = 0;
        http::async_read_some(*connection_, buffer_, parser_, then([](Trip& self, error_code error) {
            if (!error) return self.parser_.is_done() ? self.deliver() : self.read();
            const bool is_large = error == http::error::body_limit || error == http::error::header_limit ||
                                  error == http::error::buffer_overflow;
            const bool is_cut = error == http::error::partial_message ||
                                error == http::error::end_of_stream ||
                                error.category() != make_error_code(http::error::bad_status).category();
            self.fail(is_large ? WebFailure::too_large
                      : is_cut ? WebFailure::cut_off
                               : WebFailure::malformed,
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
                .retry_after = std::string(reply[http::field::retry_after]),
                .retry_after_ms = std::string(reply["retry-after-ms"])});
    }

    void fail(WebFailure failure, std::string cause) {
        finish({.failure = failure, .has_left = has_left_, .cause = std::move(cause)});
    }

    void finish(const WebReply& reply) {
        const auto done = std::move(done_);
        abandon();
        done(reply);
    }

    Line& line_;
    asio::steady_timer deadline_;
    std::string request_;
    // Null once it is over.
    WebClient::Done done_;
    std::unique_ptr<Connection> connection_;
    bool has_left_ = false;
    boost::beast::flat_buffer buffer_{max_piece_bytes};
    http::response_parser<http::string_body> parser_;
};

class HttpClient final : public WebClient {
public:
    HttpClient(asio::io_context& io, WebService service) : line_(io, std::move(service)) {}

    Call send(const WebRequest& request, Done done) override {
        std::string text = fmt::format(
            "{} {}{} HTTP/1.1\r\nHost: {}\r\nUser-Agent: periapsis/{}\r\nAccept: application/json\r\n",
            request.method, line_.url.path, request.target, line_.url.authority, release);
        if (!request.bearer_token.empty())
            text += fmt::format("Authorization: Bearer {}\r\n", request.bearer_token);
        if (!request.body.empty())
            text +=
                fmt::format("Content-Type: application/json\r\nContent-Length: {}\r\n", request.body.size());
        const auto trip = std::make_shared<Trip>(line_, text + "\r\n" + request.body, std::move(done));
        trip->start();
        return {trip.get(), [trip](void*) { trip->abandon(); }};
    }

private:
    Line line_;
};

}  // namespace

std::unique_ptr<WebClient> make_web_client(asio::io_context& io, WebService service) {
    return std::make_unique<HttpClient>(io, std::move(service));
}

}  // namespace periapsis
