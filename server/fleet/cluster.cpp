#include "server/fleet/cluster.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>

#include "server/fleet/record.h"

namespace periapsis {

WebClient::Call Cluster::list(WebClient::Done done) const {
    return api->send({.target = fmt::format(
                          "/apis/agones.dev/v1/namespaces/{}/gameservers?labelSelector=agones.dev/fleet%3D{}",
                          kubernetes_namespace, fleet),
                      .bearer_token = token()},
                     std::move(done));
}

WebClient::Call Cluster::allocate(int places, const std::string& identity, const std::string& excluded_id,
                                  WebClient::Done done) const {
    using boost::json::array;
    using boost::json::object;
    const object other_id{{"key", std::string(sdk_prefix) + id_key},
                          {"operator", "NotIn"},
                          {"values", array(1, boost::json::value(excluded_id))}};
    const auto selector = [&](const char* state) {
        return object{
            {"gameServerState", state},
            {"matchExpressions", array(1, other_id)},
            {"matchLabels",
             object{{"agones.dev/fleet", fleet}, {std::string(sdk_prefix) + identity_key, identity}}},
            {"counters", object{{rooms_counter, object{{"minAvailable", places}}},
                                {players_counter, object{{"minAvailable", places * players_per_place}}}}}};
    };
    // Prefers the fullest server that has space, so that the others can empty and be scaled down.
    const object spec{
        {"selectors", array{selector("Allocated"), selector("Ready")}},
        {"priorities", array{object{{"type", "Counter"}, {"key", rooms_counter}, {"order", "Ascending"}}}},
        {"counters", object{{rooms_counter, object{{"action", "Increment"}, {"amount", places}}}}}};
    return api->send(
        {"POST",
         fmt::format("/apis/allocation.agones.dev/v1/namespaces/{}/gameserverallocations",
                     kubernetes_namespace),
         boost::json::serialize(object{
             {"apiVersion", "allocation.agones.dev/v1"}, {"kind", "GameServerAllocation"}, {"spec", spec}}),
         token()},
        std::move(done));
}

}  // namespace periapsis
