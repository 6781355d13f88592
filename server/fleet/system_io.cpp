#include "server/fleet/system_io.h"

#include <fmt/format.h>

#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/files.h"

namespace periapsis {

std::unique_ptr<WebClient> open_sidecar(boost::asio::io_context& io, const FleetSettings& settings) {
    constexpr std::size_t max_record_bytes = 1 << 20;
    return make_web_client(io, {parse_service_url(fmt::format("http://localhost:{}", settings.agones_port)),
                                sidecar_timeout, max_record_bytes});
}

Cluster open_cluster(boost::asio::io_context& io, const FleetSettings& settings) {
    // A busy server's record is about 20 kB.
    constexpr std::size_t max_fleet_bytes = 64 << 20;
    constexpr Duration api_timeout = 8s;
    const std::filesystem::path account = settings.kubernetes_account;
    const auto read = [account](const char* name) {
        constexpr int max_bytes = 16'384;
        return clean_text(read_file(account / name, max_bytes), max_bytes);
    };
    const ServiceUrl url = parse_service_url(settings.kubernetes_url);
    try {
        read("token");
        const std::string kubernetes_namespace = read("namespace");
        check_kubernetes_name(kubernetes_namespace);
        return {
            make_web_client(io, {url, api_timeout, max_fleet_bytes, url.is_secure ? account / "ca.crt" : ""}),
            kubernetes_namespace, lower_trimmed(settings.gateway), [read] { return read("token"); }};
    } catch (const std::runtime_error& error) {
        throw UsageError(fmt::format("a gateway needs its Kubernetes service account: {}", error.what()));
    }
}

}  // namespace periapsis
