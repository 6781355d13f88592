#include "server/services.h"

namespace periapsis {

Services::Services(Server& server, ServicesConfig config, const std::function<TimePoint()>& clock) {
    const Limits& limits = server.config.limits;
    ServerView view{server.config.catalog,
                    limits,
                    server.stats,
                    server.directory,
                    server.log,
                    server.storage,
                    clock(),
                    fingerprint(server.public_key)};
    if (config.advisor != nullptr)
        view.advisor = &advisor.emplace(*config.advisor, server.queues, server.log);
    if (config.cluster)
        view.fleet = &gateway
                          .emplace(std::move(*config.cluster), server.directory, limits, server.public_key,
                                   server.log, clock)
                          .figures();
    if (config.sidecar) membership.emplace(std::move(config.sidecar), view, server.public_key, clock);
    routes = std::make_unique<Routes>(std::move(view), std::move(config.access));
}

void Services::poll(TimePoint now) {
    routes->poll(now);
    if (gateway) gateway->poll();
    if (membership) membership->poll();
}

}  // namespace periapsis
