#include "server/http/client.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <cstdlib>
#include <map>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/base/version.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;

// A firewall on the way may have forgotten a connection that has been idle for longer.
constexpr long max_idle_s = 30;
constexpr std::size_t max_reply_header_bytes = std::size_t{64} * 1024;

// A libcurl multi handle, which owns the connection pool, driven by Asio's reactor and one timer.
class Multi : public std::enable_shared_from_this<Multi> {
public:
    explicit Multi(asio::io_context& io) : timer_(io) {
        static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
        if (initialised != CURLE_OK || (handle_ = curl_multi_init()) == nullptr)
            throw std::runtime_error("cannot start libcurl");
        curl_multi_setopt(handle_, CURLMOPT_SOCKETFUNCTION, &on_socket);
        curl_multi_setopt(handle_, CURLMOPT_SOCKETDATA, this);
        curl_multi_setopt(handle_, CURLMOPT_TIMERFUNCTION, &on_timer);
        curl_multi_setopt(handle_, CURLMOPT_TIMERDATA, this);
    }
    ~Multi() { curl_multi_cleanup(handle_); }

    void add(CURL* easy, std::function<void(CURLcode)> on_finished) {
        if (curl_multi_add_handle(handle_, easy) != CURLM_OK) throw std::bad_alloc();
        running_[easy] = std::move(on_finished);
    }

    void remove(CURL* easy) {
        if (running_.erase(easy) > 0) curl_multi_remove_handle(handle_, easy);
    }

private:
    // Borrows a descriptor from libcurl, which closes it.
    struct Socket : asio::posix::stream_descriptor {
        using asio::posix::stream_descriptor::stream_descriptor;
        ~Socket() { release(); }
    };

    static int on_socket(CURL* /*easy*/, curl_socket_t descriptor, int wanted, void* multi, void* /*data*/) {
        auto* self = static_cast<Multi*>(multi);
        self->sockets_.erase(descriptor);
        if (wanted == CURL_POLL_REMOVE) return 0;
        const auto& socket = self->sockets_[descriptor] =
            std::make_shared<Socket>(self->timer_.get_executor());
        // If this fails, the waits end at once and libcurl meets the error itself.
        boost::system::error_code ignored;
        socket->assign(descriptor, ignored);
        if ((wanted & CURL_POLL_IN) != 0) self->watch(socket, CURL_CSELECT_IN);
        if ((wanted & CURL_POLL_OUT) != 0) self->watch(socket, CURL_CSELECT_OUT);
        return 0;
    }

    static int on_timer(CURLM* /*handle*/, long delay_ms, void* multi) {
        auto* self = static_cast<Multi*>(multi);
        self->timer_.expires_after(std::chrono::milliseconds(delay_ms));
        if (delay_ms < 0) return 0;
        self->timer_.async_wait([weak = self->weak_from_this()](boost::system::error_code error) {
            if (const auto multi = weak.lock(); multi && !error) multi->drive(CURL_SOCKET_TIMEOUT, 0);
        });
        return 0;
    }

    // Keeps waiting for the event until on_socket() drops the socket.
    void watch(const std::weak_ptr<Socket>& weak, int event) {
        const std::shared_ptr<Socket> socket = weak.lock();
        if (!socket) return;
        socket->async_wait(
            event == CURL_CSELECT_IN ? Socket::wait_read : Socket::wait_write,
            [this, weak, event, descriptor = socket->native_handle()](boost::system::error_code) {
                if (weak.expired()) return;
                // A finished transfer's callback may destroy the client.
                const auto self = shared_from_this();
                drive(descriptor, event);
                watch(weak, event);
            });
    }

    void drive(curl_socket_t descriptor, int event) {
        int count = 0;
        curl_multi_socket_action(handle_, descriptor, event, &count);
        while (const CURLMsg* message = curl_multi_info_read(handle_, &count)) {
            const CURLcode result = message->data.result;
            const auto on_finished = running_.at(message->easy_handle);
            remove(message->easy_handle);
            on_finished(result);
        }
    }

    CURLM* handle_ = nullptr;
    asio::steady_timer timer_;
    std::map<curl_socket_t, std::shared_ptr<Socket>> sockets_;
    std::map<CURL*, std::function<void(CURLcode)>> running_;
};

// One request and its reply. Destroying it cancels the request.
class Transfer {
public:
    Transfer(std::shared_ptr<Multi> multi, const WebService& service, const WebRequest& request,
             WebClient::Done done)
        : multi_(std::move(multi)), body_{.limit = service.max_reply_bytes} {
        if (!easy_) throw std::bad_alloc();
        set_connection_options(service);
        set_request(service.url, request);
        set(CURLOPT_ERRORBUFFER, error_text_.data());
        set(CURLOPT_PREREQFUNCTION, &before_sending);
        set(CURLOPT_PREREQDATA, &was_sent_);
        set(CURLOPT_HEADERFUNCTION, &append);
        set(CURLOPT_HEADERDATA, &header_);
        set(CURLOPT_WRITEFUNCTION, &append);
        set(CURLOPT_WRITEDATA, &body_);
        multi_->add(easy_.get(),
                    [this, done = std::move(done)](CURLcode result) { done(take_reply(result)); });
    }
    ~Transfer() { multi_->remove(easy_.get()); }

private:
    struct Buffer {
        std::string bytes;
        std::size_t limit = 0;
    };

    // Returning less than it was given ends the transfer with CURLE_WRITE_ERROR.
    static std::size_t append(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
        auto* buffer = static_cast<Buffer*>(data);
        if (buffer->bytes.size() + count > buffer->limit) return 0;
        buffer->bytes.append(bytes, count);
        return count;
    }

    // libcurl sends a request again if a reused connection dies. That could buy advice or a room twice.
    static int before_sending(void* was_sent, char* /*ip*/, char* /*own_ip*/, int /*port*/,
                              int /*own_port*/) {
        return std::exchange(*static_cast<bool*>(was_sent), true) ? CURL_PREREQFUNC_ABORT
                                                                  : CURL_PREREQFUNC_OK;
    }

    void set(CURLoption option, auto value) { curl_easy_setopt(easy_.get(), option, value); }

    void set_connection_options(const WebService& service) {
        // Ignores http_proxy and the like, so that a bearer token never goes to a proxy.
        set(CURLOPT_PROXY, "");
        set(CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
        set(CURLOPT_SSLVERSION, long{CURL_SSLVERSION_TLSv1_2});
        set(CURLOPT_TIMEOUT_MS, static_cast<long>(service.timeout / 1ms));
        set(CURLOPT_MAXAGE_CONN, max_idle_s);
        set(CURLOPT_NOSIGNAL, 1L);
        // Without this, a timeout or a cancellation blocks until the resolver's thread has heard from DNS.
        set(CURLOPT_QUICK_EXIT, 1L);

        // libcurl leaves OpenSSL's two variables to its caller. With no folder, it parses the bundle only
        // once.
        const bool is_pinned = !service.ca_file.empty();
        const char* file = is_pinned ? service.ca_file.c_str() : std::getenv("SSL_CERT_FILE");
        const char* folder = is_pinned ? nullptr : std::getenv("SSL_CERT_DIR");
        if (file != nullptr) set(CURLOPT_CAINFO, file);
        if (is_pinned || file == nullptr || folder != nullptr) set(CURLOPT_CAPATH, folder);
    }

    void set_request(const ServiceUrl& url, const WebRequest& request) {
        const auto add_header = [this](const std::string& line) {
            curl_slist* list = curl_slist_append(request_headers_.get(), line.c_str());
            if (list == nullptr) throw std::bad_alloc();
            if (!request_headers_) request_headers_.reset(list);
        };
        set(CURLOPT_URL,
            fmt::format("http{}://{}{}{}", url.is_secure ? "s" : "", url.authority, url.path, request.target)
                .c_str());
        set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
        add_header(fmt::format("User-Agent: periapsis/{}", release));
        add_header("Accept: application/json");
        if (!request.bearer_token.empty()) add_header("Authorization: Bearer " + request.bearer_token);
        if (request.method != "GET") {
            add_header("Content-Type: application/json");
            set(CURLOPT_COPYPOSTFIELDS, request.body.c_str());
        }
        set(CURLOPT_HTTPHEADER, request_headers_.get());
    }

    std::string reply_header(const char* name) const {
        curl_header* found = nullptr;
        return curl_easy_header(easy_.get(), name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value
                                                                                             : "";
    }

    long info(CURLINFO what) const {
        long value = 0;
        curl_easy_getinfo(easy_.get(), what, &value);
        return value;
    }

    WebReply take_reply(CURLcode result) {
        const auto failed = [this](WebFailure failure, std::string cause) {
            return WebReply{.failure = failure, .was_sent = was_sent_, .cause = std::move(cause)};
        };
        switch (result) {
            case CURLE_OK:
                return {.status = static_cast<unsigned>(info(CURLINFO_RESPONSE_CODE)),
                        .body = std::move(body_.bytes),
                        .retry_after = reply_header("retry-after"),
                        .retry_after_ms = reply_header("retry-after-ms")};
            case CURLE_OPERATION_TIMEDOUT: return failed(WebFailure::timeout, "");
            // The detailed text can quote the peer, so it is used only here, before the peer has the token.
            case CURLE_SSL_CACERT_BADFILE:
            case CURLE_PEER_FAILED_VERIFICATION:
                return failed(WebFailure::certificate, was_sent_ ? "" : error_text_.data());
            case CURLE_WRITE_ERROR: return failed(WebFailure::too_large, "over the size limit");
            case CURLE_UNSUPPORTED_PROTOCOL:
            case CURLE_WEIRD_SERVER_REPLY: return failed(WebFailure::malformed, "it is not HTTP");
            case CURLE_ABORTED_BY_CALLBACK: return failed(WebFailure::cut_off, "the connection was closed");
            case CURLE_COULDNT_CONNECT:
                return failed(WebFailure::unreachable,
                              std::generic_category().message(static_cast<int>(info(CURLINFO_OS_ERRNO))));
            default:
                return failed(was_sent_ ? WebFailure::cut_off : WebFailure::unreachable,
                              curl_easy_strerror(result));
        }
    }

    std::shared_ptr<Multi> multi_;
    Buffer header_{.limit = max_reply_header_bytes};
    Buffer body_;
    std::array<char, CURL_ERROR_SIZE> error_text_{};
    bool was_sent_ = false;
    std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> request_headers_{nullptr,
                                                                                 &curl_slist_free_all};
    std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy_{curl_easy_init(), &curl_easy_cleanup};
};

class CurlClient final : public WebClient {
public:
    CurlClient(asio::io_context& io, WebService service)
        : multi_(std::make_shared<Multi>(io)), service_(std::move(service)) {}

    Call send(const WebRequest& request, Done done) override {
        return std::make_shared<Transfer>(multi_, service_, request, std::move(done));
    }

private:
    std::shared_ptr<Multi> multi_;
    WebService service_;
};

}  // namespace

std::optional<Duration> read_retry_after(const std::string& milliseconds, const std::string& seconds_or_date,
                                         std::time_t now) {
    const auto bounded = [](double seconds) {
        return from_seconds(seconds > 0 ? std::min(seconds, 3600.0) : 0);
    };
    if (double number = 0; std::istringstream(milliseconds) >> number) return bounded(number / 1000);
    if (double number = 0; std::istringstream(seconds_or_date) >> number) return bounded(number);
    const std::time_t date = curl_getdate(seconds_or_date.c_str(), nullptr);
    return date < 0 ? std::nullopt : std::optional(bounded(std::difftime(date, now)));
}

std::unique_ptr<WebClient> make_web_client(asio::io_context& io, WebService service) {
    // libcurl would not open the file until the first request, which is too late to stop the start-up.
    constexpr std::size_t max_ca_bytes = 4 << 20;
    if (!service.ca_file.empty() &&
        read_file(service.ca_file, max_ca_bytes).find("CERTIFICATE-----") == std::string::npos)
        throw std::runtime_error(service.ca_file + " holds no certificates");
    return std::make_unique<CurlClient>(io, std::move(service));
}

}  // namespace periapsis
