#include "server/fleet/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <charconv>
#include <map>

#include "common/base/text.h"
#include "common/link/keys.h"
#include "server/directory/codes.h"

namespace periapsis {
namespace {

namespace json = boost::json;

// Agones leaves out what is empty, so whatever is missing reads as null, and null as empty.
const json::value& field(const json::value& object, std::string_view key) {
    static const json::value missing;
    const json::value* found = object.is_object() ? object.get_object().if_contains(key) : nullptr;
    return found != nullptr ? *found : missing;
}

std::span<const json::value> items_of(const json::value& array) {
    if (!array.is_array()) return {};
    return {array.get_array().data(), array.get_array().size()};
}

std::string text_of(const json::value& text) {
    return text.is_string() ? std::string(text.get_string()) : "";
}

int count_of(const json::value& number) {
    // The cap keeps a sum over a whole fleet from overflowing.
    constexpr std::int64_t max_count = 100'000;
    std::int64_t count = number.is_int64() ? number.get_int64() : 0;
    // The sidecar quotes its 64-bit numbers.
    const std::string quoted = text_of(number);
    std::from_chars(quoted.data(), quoted.data() + quoted.size(), count);
    return static_cast<int>(std::clamp<std::int64_t>(count, 0, max_count));
}

json::value parsed(std::string_view text) {
    boost::system::error_code ignored;
    // The bookkeeping that Kubernetes adds to an object nests deeply.
    return json::parse(text, ignored, {}, {.max_depth = 64});
}

std::optional<Counter> counter_of(const json::value& counter) {
    if (!counter.is_object()) return std::nullopt;
    return Counter{count_of(field(counter, "count")), count_of(field(counter, "capacity"))};
}

std::vector<std::string> values_of(const json::value& list) {
    std::vector<std::string> values;
    for (const json::value& value : items_of(field(list, "values"))) values.push_back(text_of(value));
    return values;
}

std::vector<std::string> addresses_of(const json::value& status, std::string_view type) {
    std::vector<std::string> found;
    for (const json::value& address : items_of(field(status, "addresses"))) {
        if (text_of(field(address, "type")) == type) found.push_back(text_of(field(address, "address")));
    }
    return found;
}

// Prefers an IPv4 address.
std::string best_address(std::vector<std::string> addresses) {
    std::stable_partition(addresses.begin(), addresses.end(),
                          [](const std::string& text) { return parse_ip(text).has_value(); });
    return addresses.empty() ? "" : addresses.front();
}

Ip public_ip_of(const json::value& status) {
    for (const std::string& text :
         {best_address(addresses_of(status, "ExternalIP")), text_of(field(status, "address")),
          best_address(addresses_of(status, "InternalIP"))}) {
        if (const auto ip = parse_ip(text)) return *ip;
    }
    return 0;
}

std::vector<int> ports_of(const json::value& status) {
    const std::span<const json::value> given = items_of(field(status, "ports"));
    std::vector<int> ports;
    while (true) {
        auto port = std::ranges::find(given, fmt::format("shard-{}", ports.size()),
                                      [](const json::value& each) { return text_of(field(each, "name")); });
        // With one shard, the name does not matter.
        if (port == given.end() && ports.empty()) port = given.begin();
        if (port == given.end()) return ports;
        ports.push_back(count_of(field(*port, "port")));
    }
}

Record record_of(std::string name, const json::value& metadata, const json::value& status) {
    const json::value& labels = field(metadata, "labels");
    const json::value& annotations = field(metadata, "annotations");
    const json::value& codes = field(field(status, "lists"), codes_list);
    const auto own = [](const json::value& pairs, const char* key) {
        return text_of(field(pairs, std::string(sdk_prefix) + key));
    };
    const bool has_pod = field(labels, "agones.dev/gameserverset").is_string() &&
                         field(annotations, "agones.dev/dev-address").is_null();
    Record record{.name = std::move(name),
                  .state = text_of(field(status, "state")),
                  .address = text_of(field(status, "address")),
                  .ip = public_ip_of(status),
                  .ports = ports_of(status),
                  .pod_address = best_address(addresses_of(status, "PodIP")),
                  .is_surplus = field(labels, "periapsis-drain").is_string(),
                  .id = own(labels, id_key),
                  .identity = own(labels, identity_key),
                  .rooms = counter_of(field(field(status, "counters"), rooms_counter)),
                  .players = counter_of(field(field(status, "counters"), players_counter)),
                  .codes = values_of(codes),
                  .max_codes = count_of(field(codes, "capacity")),
                  .open_rooms = own(annotations, open_rooms_key)};
    if (record.pod_address.empty() && !has_pod) record.pod_address = record.name;
    return record;
}

Record record_of(const json::value& object, std::string_view metadata_key) {
    const json::value& metadata = field(object, metadata_key);
    return record_of(text_of(field(metadata, "name")), metadata, field(object, "status"));
}

json::value body_with(const WebReply& reply, std::string_view key) {
    require_success(reply);
    json::value body = parsed(reply.body);
    if (!body.is_object() || !body.get_object().contains(key))
        throw std::runtime_error(fmt::format("its reply has no \"{}\"", key));
    return body;
}

}  // namespace

void require_success(const WebReply& reply) {
    if (reply.is_ok()) return;
    if (reply.failure == WebFailure::timeout) throw std::runtime_error("it does not answer in time");
    if (reply.failure == WebFailure::certificate)
        throw std::runtime_error("its certificate cannot be trusted: " + reply.cause);
    if (reply.failure != WebFailure::none) throw std::runtime_error(reply.cause);
    throw std::runtime_error(
        fmt::format("HTTP {}: {}", reply.status,
                    clean_text(text_of(field(parsed(reply.body), "message")), max_sentence_characters)));
}

Record read_own_record(const WebReply& from_sidecar) {
    return record_of(body_with(from_sidecar, "status"), "object_meta");
}

Counter read_counter(const WebReply& from_sidecar) {
    return counter_of(body_with(from_sidecar, "name")).value_or(Counter{});
}

std::vector<std::string> read_list(const WebReply& from_sidecar) {
    return values_of(body_with(from_sidecar, "name"));
}

std::vector<Record> read_records(const WebReply& from_kubernetes) {
    const json::value list = body_with(from_kubernetes, "items");
    std::vector<Record> records;
    for (const json::value& item : items_of(field(list, "items")))
        records.push_back(record_of(item, "metadata"));
    return records;
}

std::optional<Record> read_allocation(const WebReply& from_kubernetes) {
    const json::value allocation = body_with(from_kubernetes, "status");
    const json::value& status = field(allocation, "status");
    if (text_of(field(status, "state")) != "Allocated") return std::nullopt;
    return record_of(text_of(field(status, "gameServerName")), field(status, "metadata"), status);
}

std::string id_for(const std::string& pod_address) {
    std::size_t number = parse_ip(pod_address).value_or(std::hash<std::string>()(pod_address));
    std::string id(code_length, ' ');
    for (char& letter : id) {
        letter = code_alphabet[number % code_alphabet.size()];
        number /= code_alphabet.size();
    }
    return id;
}

std::string identity_label(std::string_view public_key) {
    return to_hex(public_key.substr(0, 8));
}

std::string write_open_rooms(std::span<const RoomSummary* const> rooms) {
    std::map<std::string, int> by_game;
    json::array list;
    for (const RoomSummary* room : rooms) {
        if (++by_game[room->game] > max_published_rooms_per_game) continue;
        list.push_back(json::object{{"code", room->code},
                                    {"game", room->game},
                                    {"phase", phase_names.at(static_cast<std::size_t>(room->phase))},
                                    {"owner", room->owner},
                                    {"humans", room->humans},
                                    {"bots", room->bots},
                                    {"free_seats", room->free_seats}});
    }
    return json::serialize(list);
}

std::vector<RoomSummary> read_open_rooms(const std::string& text) {
    const json::value list = parsed(text);
    std::vector<RoomSummary> rooms;
    for (const json::value& room : items_of(list)) {
        const auto* phase = std::ranges::find(phase_names, text_of(field(room, "phase")));
        if (phase == phase_names.end()) continue;
        // A page of rooms must fit in one message, so each text is cut, whoever wrote it.
        const auto word = [&room](std::string_view key) {
            return clean_text(text_of(field(room, key)), max_name_characters);
        };
        rooms.push_back({.code = word("code"),
                         .game = word("game"),
                         .phase = static_cast<Phase>(phase - phase_names.begin()),
                         .owner = word("owner"),
                         .humans = count_of(field(room, "humans")),
                         .bots = count_of(field(room, "bots")),
                         .free_seats = count_of(field(room, "free_seats")),
                         .is_open = true});
    }
    return rooms;
}

}  // namespace periapsis
