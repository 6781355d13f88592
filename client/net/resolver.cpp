#include "client/net/resolver.h"

#include <memory>

#include "client/net/background.h"

namespace periapsis {
namespace {

constexpr Duration refresh_period = 2s;

struct Lookups {
    std::vector<Endpoint> found;
    std::future<std::vector<Endpoint>> running;
    std::exception_ptr failure;
    TimePoint next_at;
};

}  // namespace

FindServer find_by_name(const Address& address) {
    if (const std::optional<Ip> ip = parse_ip(address.host))
        return [endpoint = Endpoint{*ip, address.port}](TimePoint) { return std::vector{endpoint}; };
    return [address, lookups = std::make_shared<Lookups>()](TimePoint now) {
        if (is_ready(lookups->running)) {
            lookups->next_at = now + refresh_period;
            try {
                lookups->found = lookups->running.get();
            } catch (const std::runtime_error&) {
                lookups->failure = std::current_exception();
            }
        }
        // A later look-up may fail just because the network is down, so keep using the old addresses.
        if (lookups->failure && lookups->found.empty()) std::rethrow_exception(lookups->failure);
        if (!lookups->running.valid() && now >= lookups->next_at)
            lookups->running = in_background([address] { return resolve(address); });
        return lookups->found;
    };
}

}  // namespace periapsis
