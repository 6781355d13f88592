// An asynchronous client for one HTTP service, such as the advisor or Kubernetes. It runs on Asio's thread.
#pragma once

#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/base/clock.h"
#include "server/http/url.h"

namespace boost::asio {
class io_context;
}

namespace periapsis {

struct WebRequest {
    std::string method = "GET";
    // Appended to the path of the service's URL.
    std::string target;
    // JSON, or empty.
    std::string body;
    std::string bearer_token;
};

enum class WebFailure { none, timeout, unreachable, certificate, cut_off, too_large, malformed };

struct WebReply {
    bool is_ok() const { return status / 100 == 2; }

    // `none` for any complete HTTP reply, whatever its status.
    WebFailure failure = WebFailure::none;
    // Whether the request may have reached the service.
    bool was_sent = true;
    unsigned status = 0;
    std::string body;
    // The values of the Retry-After and retry-after-ms headers.
    std::string retry_after;
    std::string retry_after_ms;
    // Describes a failure for the operator. It never contains the token.
    std::string cause;
};

// How long a busy service asks its caller to wait, from retry-after-ms or else Retry-After. At most an hour.
std::optional<Duration> read_retry_after(const std::string& milliseconds, const std::string& seconds_or_date,
                                         std::time_t now);

class WebClient {
public:
    using Done = std::function<void(const WebReply&)>;
    // A handle to a request in flight. Destroying it cancels the request.
    using Call = std::shared_ptr<void>;

    virtual ~WebClient() = default;
    // Calls `done` once, unless the request is cancelled, and never from inside send().
    [[nodiscard]] virtual Call send(const WebRequest& request, Done done) = 0;
};

struct WebService {
    ServiceUrl url;
    Duration timeout;
    std::size_t max_reply_bytes = 0;
    // A PEM file of the only certificate authorities to trust, or empty for the system's.
    std::string ca_file;
};

// The libcurl client. It connects on demand, verifies the certificate and host name, and reuses connections.
// It follows no redirect and uses no proxy. Throws if `ca_file` cannot be read.
std::unique_ptr<WebClient> make_web_client(boost::asio::io_context& io, WebService service);

}  // namespace periapsis
