#include "tests/stand_in/agones.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

namespace periapsis::stand_in {
namespace {

namespace json = boost::json;
using Status = Agones::Status;

HttpReply ok(const json::value& body = json::object(), unsigned status = 200) {
    return {status, json::serialize(body), "application/json"};
}

HttpReply failure(unsigned status, const std::string& message) {
    return ok(json::object{{"message", message}}, status);
}

json::value number(std::int64_t value, bool is_quoted) {
    return is_quoted ? json::value(std::to_string(value)) : json::value(value);
}

json::object json_of(Agones::Counter counter, bool is_quoted) {
    return {{"count", number(counter.count, is_quoted)}, {"capacity", number(counter.capacity, is_quoted)}};
}

json::object metadata_of(const std::string& name, const Status& status) {
    return {{"name", name},
            {"labels", json::value_from(status.labels)},
            {"annotations", json::value_from(status.annotations)}};
}

json::object status_of(const Agones::GameServer& server, bool is_quoted) {
    json::array ports;
    for (const int port : server.ports)
        ports.push_back(json::object{{"name", "shard-" + std::to_string(ports.size())}, {"port", port}});
    json::array addresses{json::object{{"type", "ExternalDNS"}, {"address", "node.example.org"}},
                          json::object{{"type", "InternalIP"}, {"address", "10.0.0.1"}},
                          json::object{{"type", "ExternalIP"}, {"address", server.node_ip}}};
    if (!server.pod_ip.empty())
        addresses.push_back(json::object{{"type", "PodIP"}, {"address", server.pod_ip}});
    json::object counters;
    for (const auto& [name, counter] : server.status.counters) counters[name] = json_of(counter, is_quoted);
    const json::object codes{{"capacity", number(1000, is_quoted)},
                             {"values", json::value_from(server.status.codes)}};
    return {{"state", server.status.state},
            {"address", "node.example.org"},
            {"addresses", addresses},
            {"ports", ports},
            {"players", nullptr},
            {"counters", counters},
            {"lists", json::object{{"codes", codes}}}};
}

HttpReply change_counter(Agones::GameServer& server, const std::string& name, Agones::Counter foreseen,
                         const json::object& change) {
    const auto apply = [change](Agones::Counter& counter) {
        if (change.contains("capacity")) counter.capacity = change.at("capacity").as_int64();
        if (change.contains("count")) counter.count = change.at("count").as_int64();
        if (change.contains("countDiff")) counter.count += change.at("countDiff").as_int64();
        const std::int64_t asked =
            std::exchange(counter.count, std::clamp<std::int64_t>(counter.count, 0, counter.capacity));
        return asked == counter.count || !(change.contains("count") || change.contains("countDiff"));
    };
    if (!apply(foreseen)) return failure(500, "out of range");
    server.pending.emplace_back([apply, name](Status& status) { apply(status.counters.at(name)); });
    return ok();
}

bool matches(const Status& status, const json::value& selector) {
    for (const auto& label : selector.at("matchLabels").as_object()) {
        const auto found = status.labels.find(label.key());
        if (found == status.labels.end() || label.value().as_string() != found->second) return false;
    }
    for (const json::value& rule : selector.at("matchExpressions").as_array()) {
        const auto found = status.labels.find(std::string(rule.at("key").as_string()));
        const bool is_in = found != status.labels.end() &&
                           std::ranges::count(rule.at("values").as_array(), json::value(found->second)) > 0;
        if (is_in == (rule.at("operator") == "NotIn")) return false;
    }
    for (const auto& wanted : selector.at("counters").as_object()) {
        const Agones::Counter counter = status.counters.at(wanted.key());
        if (counter.capacity - counter.count < wanted.value().at("minAvailable").as_int64()) return false;
    }
    return selector.at("gameServerState").as_string() == status.state;
}

}  // namespace

Agones::GameServer& Agones::add(const std::string& name, const std::string& node_ip, std::vector<int> ports,
                                int room_capacity) {
    const std::string pod_ip = "10.244.0." + std::to_string(servers.size() + 2);
    return servers[name] = {
               node_ip,
               pod_ip,
               std::move(ports),
               {.labels = {{"agones.dev/fleet", "periapsis"}, {"agones.dev/gameserverset", "periapsis-1"}},
                .counters = {{"rooms", {0, room_capacity}}, {"players", {0, 1024}}}}};
}

void Agones::sync() {
    for (auto& [name, server] : servers) {
        for (const auto& change : std::exchange(server.pending, {})) change(server.status);
    }
}

HttpReply Agones::ask_sidecar(const std::string& name, const HttpRequest& request) {
    GameServer& server = servers.at(name);
    Status foreseen = server.status;
    for (const auto& change : server.pending) change(foreseen);
    const std::string call = request.method + " " + request.path;
    const std::string last = request.path.substr(request.path.rfind('/') + 1);
    if (call == "GET /gameserver")
        return ok(json::object{{"object_meta", metadata_of(name, server.status)},
                               {"status", status_of(server, true)}});
    if (call == "GET /v1beta1/lists/codes")
        return ok(json::object{{"name", last}, {"values", json::value_from(foreseen.codes)}});
    if (call.starts_with("GET /v1beta1/counters/")) {
        json::object counter = json_of(foreseen.counters.at(last), true);
        counter["name"] = last;
        return ok(counter);
    }

    if (request.body.empty()) return failure(400, "");
    const json::object body = json::parse(request.body).as_object();
    const auto text = [&body](const char* key) { return std::string(body.at(key).as_string()); };
    const std::map<std::string, std::string> states{
        {"POST /ready", "Ready"}, {"POST /allocate", "Allocated"}, {"POST /shutdown", "Shutdown"}};
    if (call.starts_with("PATCH /v1beta1/counters/"))
        return change_counter(server, last, foreseen.counters.at(last), body);
    if (call == "POST /health") {
        ++server.health_pings;
    } else if (states.contains(call)) {
        server.pending.emplace_back([state = states.at(call)](Status& status) { status.state = state; });
    } else if (call.starts_with("PUT /metadata/")) {
        server.pending.emplace_back(
            [last, key = "agones.dev/sdk-" + text("key"), value = text("value")](Status& status) {
                (last == "label" ? status.labels : status.annotations)[key] = value;
            });
    } else if (call == "POST /v1beta1/lists/codes:addValue") {
        if (foreseen.codes.contains(text("value"))) return failure(500, "already exists");
        server.pending.emplace_back([code = text("value")](Status& status) { status.codes.insert(code); });
    } else if (call == "POST /v1beta1/lists/codes:removeValue") {
        if (!foreseen.codes.contains(text("value"))) return failure(500, "not found");
        server.pending.emplace_back([code = text("value")](Status& status) { status.codes.erase(code); });
    } else {
        return failure(500, "the stand-in does not know " + call);
    }
    return ok();
}

HttpReply Agones::ask_kubernetes(const HttpRequest& request) {
    if (request.authorization != std::string("Bearer ") + token) return failure(401, "Unauthorized");
    const std::string call = request.method + " " + request.path;
    if (call == "POST /apis/allocation.agones.dev/v1/namespaces/default/gameserverallocations")
        return allocate(json::parse(request.body).at("spec"));
    if (call != "GET /apis/agones.dev/v1/namespaces/default/gameservers")
        return failure(403, "it is forbidden");
    json::array items;
    for (const auto& [name, server] : servers)
        items.push_back(json::object{{"metadata", metadata_of(name, server.status)},
                                     {"status", status_of(server, false)}});
    return ok(json::object{{"items", items}});
}

HttpReply Agones::allocate(const json::value& spec) {
    ++allocations;
    for (const json::value& selector : spec.at("selectors").as_array()) {
        for (auto& [name, server] : servers) {
            if (!matches(server.status, selector)) continue;
            server.status.state = "Allocated";
            server.status.counters.at("rooms").count += spec.at_pointer("/counters/rooms/amount").as_int64();
            json::object status = status_of(server, false);
            status["gameServerName"] = name;
            status["metadata"] = metadata_of(name, server.status);
            return ok(json::object{{"status", status}}, 201);
        }
    }
    return ok(json::object{{"status", json::object{{"state", "UnAllocated"}, {"gameServerName", ""}}}}, 201);
}

}  // namespace periapsis::stand_in
