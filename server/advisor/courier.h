// Carries a request to the service, and its reply back.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "common/base/clock.h"
#include "server/advisor/outcome.h"
#include "server/config/advisor_settings.h"

namespace boost::asio {
class io_context;
}

namespace periapsis {

constexpr Duration advisor_timeout = 2200ms;
// Each way.
constexpr std::size_t max_advisor_bytes = std::size_t{64} * 1024;

struct Delivery {
    // `answered` for any whole HTTP reply.
    Outcome outcome = Outcome::answered;
    // Whether the request may have reached the service.
    bool has_left = true;
    unsigned status = 0;
    std::string body;
    std::optional<Duration> retry_after;
    // The system's words for a failure.
    std::string cause;
};

class Courier {
public:
    virtual ~Courier() = default;
    // Calls `done` once, later, unless the result has been dropped by then, which ends the exchange.
    [[nodiscard]] virtual std::shared_ptr<void> post(const std::string& body,
                                                     std::function<void(const Delivery&)> done) = 0;
};

std::unique_ptr<Courier> make_http_courier(boost::asio::io_context& io, const AdvisorSettings& settings);

}  // namespace periapsis
