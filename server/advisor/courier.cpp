#include "server/advisor/courier.h"

#include "server/advisor/protocol.h"
#include "server/http/client.h"
#include "server/http/retry_after.h"

namespace periapsis {
namespace {

Outcome outcome_of(WebFailure failure) {
    switch (failure) {
        case WebFailure::none: return Outcome::answered;
        case WebFailure::timeout: return Outcome::timeout;
        case WebFailure::unreachable: return Outcome::unreachable;
        case WebFailure::certificate: return Outcome::certificate;
        case WebFailure::cut_off: return Outcome::cut_off;
        case WebFailure::too_large: return Outcome::too_large;
        case WebFailure::malformed: break;
    }
    return Outcome::malformed;
}

class HttpCourier final : public Courier {
public:
    HttpCourier(boost::asio::io_context& io, const AdvisorSettings& settings)
        : client_(make_web_client(io, {parse_service_url(settings.url), advisor_timeout, max_advisor_bytes})),
          key_(settings.key) {}

    std::shared_ptr<void> post(const std::string& body, std::function<void(const Delivery&)> done) override {
        return client_->send(
            {"POST", "/v1/systemone", body, key_}, [done = std::move(done)](const WebReply& reply) {
                done({outcome_of(reply.failure), reply.has_left, reply.status, reply.body,
                      read_retry_after(reply.retry_after_ms, reply.retry_after, std::time(nullptr)),
                      reply.cause});
            });
    }

private:
    std::unique_ptr<WebClient> client_;
    std::string key_;
};

}  // namespace

std::unique_ptr<Courier> make_http_courier(boost::asio::io_context& io, const AdvisorSettings& settings) {
    return std::make_unique<HttpCourier>(io, settings);
}

}  // namespace periapsis
