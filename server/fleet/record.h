// One server's GameServer record in Agones. The server writes it through its sidecar, and the gateway reads
// it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/http/client.h"
#include "server/rooms/summary.h"

namespace periapsis {

// The sidecar puts this before each key that a server sets.
constexpr const char* sdk_prefix = "agones.dev/sdk-";
constexpr const char* id_key = "id";
constexpr const char* identity_key = "identity";
constexpr const char* open_rooms_key = "open-rooms";
constexpr const char* rooms_counter = "rooms";
constexpr const char* players_counter = "players";
constexpr const char* codes_list = "codes";

// Each change rewrites the whole record in the cluster's store, so it is kept small.
constexpr int max_published_rooms_per_game = 32;

struct Counter {
    int spare() const { return capacity - count; }

    int count = 0;
    int capacity = 0;
};

struct Record {
    // Whether its rooms can still be reached, as they can while it drains.
    bool is_alive() const { return state != "Unhealthy" && state != "Error" && state != "Shutdown"; }

    std::string name;
    std::string state;
    // `address` is as Agones gives it, and may be a name. `ip` is the node's first IPv4 address, preferring a
    // public one, or 0.
    std::string address;
    Ip ip = 0;
    // Indexed by shard.
    std::vector<int> ports;
    // Empty until the pod has an address. A server that was registered by hand has no pod, and its name is
    // used instead.
    std::string pod_address;
    // A rolling update or a scale-down has marked it for draining.
    bool is_surplus = false;

    std::string id;
    std::string identity;
    std::optional<Counter> rooms;
    std::optional<Counter> players;
    std::vector<std::string> codes;
    int max_codes = 0;
    // As write_open_rooms() made it.
    std::string open_rooms;
};

// Each of these throws a std::runtime_error with the cause if the call failed or its reply is malformed.
void require_success(const WebReply& reply);
Record read_own_record(const WebReply& from_sidecar);
Counter read_counter(const WebReply& from_sidecar);
std::vector<std::string> read_list(const WebReply& from_sidecar);
std::vector<Record> read_records(const WebReply& from_kubernetes);
// Nothing if no server was available.
std::optional<Record> read_allocation(const WebReply& from_kubernetes);

// The prefix of a server's room codes. No two pods share an address, so ids differ without coordination, as
// long as all the pods lie within 22⁴ = 234,256 consecutive addresses.
std::string id_for(const std::string& pod_address);
// A prefix of the key in hexadecimal, short enough for a Kubernetes label.
std::string identity_label(std::string_view public_key);

// Serialises the first max_published_rooms_per_game rooms of each game.
std::string write_open_rooms(std::span<const RoomSummary* const> rooms);
std::vector<RoomSummary> read_open_rooms(const std::string& text);

}  // namespace periapsis
