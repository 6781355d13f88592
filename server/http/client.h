// Calls one HTTP service, such as the advisor or Kubernetes, from Asio's thread.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/base/clock.h"
#include "server/http/url.h"

namespace boost::asio {
class io_context;
}

namespace periapsis {

struct WebRequest {
    std::string method = "GET";
    // After the service's own path.
    std::string target;
    // JSON, or empty.
    std::string body;
    std::string bearer_token;
};

enum class WebFailure { none, timeout, unreachable, certificate, cut_off, too_large, malformed };

struct WebReply {
    bool is_ok() const { return status / 100 == 2; }

    // `none` for any whole HTTP reply.
    WebFailure failure = WebFailure::none;
    // Whether the request may have reached the service.
    bool has_left = true;
    unsigned status = 0;
    std::string body;
    // The headers of these names.
    std::string retry_after;
    std::string retry_after_ms;
    // The system's words for a failure.
    std::string cause;
};

class WebClient {
public:
    using Done = std::function<void(const WebReply&)>;
    // Dropping it ends the exchange.
    using Call = std::shared_ptr<void>;

    virtual ~WebClient() = default;
    // Calls `done` once, later.
    [[nodiscard]] virtual Call send(const WebRequest& request, Done done) = 0;
};

struct WebService {
    ServiceUrl url;
    Duration timeout;
    std::size_t max_reply_bytes = 0;
    // A file of the only authorities to trust, or empty for the system's.
    std::string authorities;
};

// It connects only when it has something to send, verifies the certificate and the host's name, keeps its
// connections alive, and follows no redirect.
std::unique_ptr<WebClient> make_web_client(boost::asio::io_context& io, WebService service);

}  // namespace periapsis
