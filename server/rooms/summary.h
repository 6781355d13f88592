// The facts about a room that pass between its shard and the main thread.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/errors.h"
#include "common/os/address.h"

namespace periapsis {

enum class Phase { lobby, preroll, playing, results };

constexpr auto phase_names = std::to_array<std::string_view>({"lobby", "preroll", "playing", "results"});

// From 1 in each room, and never used twice.
using MemberId = std::uint32_t;

struct Departure {
    MemberId member = 0;
    std::string token_hash;
    Refusal farewell;
};

// A member, as the operator sees them.
struct Person {
    MemberId member = 0;
    std::string name;
    std::string device;
    // 0 until they have returned after a restart.
    Ip ip = 0;
    int seats = 0;
    bool is_away = false;
    std::string token_hash;

    bool operator==(const Person&) const = default;
};

struct RoomSummary {
    std::string code;
    std::string game;
    Phase phase = Phase::lobby;
    std::string owner;
    // These three counts leave out disconnected members.
    int humans = 0;
    int bots = 0;
    int spectators = 0;
    // Everyone who counts against max_players.
    int people = 0;
    // Seats that a newcomer could take, from a bot if need be.
    int free_seats = 0;
    // Public, and not locked.
    bool is_open = false;
    std::vector<Person> members;

    bool operator==(const RoomSummary&) const = default;
};

// What a room's players are told about the advisor. lobby.proto explains the fields.
struct AdviceTally {
    std::string code;
    std::uint32_t match = 0;
    std::uint32_t requests = 0;
    std::uint32_t accepted = 0;
    double requests_per_s = 0;
    std::int64_t cost_nanodollars = 0;
    bool is_estimate = false;
    std::string latest;
    std::string trouble;

    bool operator==(const AdviceTally&) const = default;
};

}  // namespace periapsis
