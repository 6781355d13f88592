// What a swarm is asked to do, and what it counts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/net/resolver.h"
#include "client/swarm/line.h"

namespace periapsis {

struct SwarmPlan {
    Address address;
    FindServer find_server;
    // The rooms take these in turn.
    std::vector<std::string> games;
    std::map<std::string, std::string> options;
    std::string name = "Swarm";
    std::string password;
    int rooms = 1;
    int players = 1;
    Impairment impairment;
    // Added to the round trip of one player in each room.
    Duration handicap{};
    // Guests then wait until they have found their room in the public list.
    bool is_public = false;
    bool churn = false;
    std::uint64_t seed = 1;
};

// The measurements behind the report. They are cleared when the warm-up ends.
struct Measures {
    static constexpr Duration delay_bucket = 500us;
    static constexpr std::size_t delay_buckets = 20'000;

    std::uint64_t snapshots = 0;
    std::uint64_t frames = 0;
    std::uint64_t live_frames = 0;
    std::uint64_t smooth_frames = 0;
    int rounds = 0;
    int matches = 0;
    // Of the rounds that one side won, as the handicapped players saw them.
    int decided_rounds = 0;
    int rounds_won = 0;
    std::vector<std::uint64_t> input_delays = std::vector<std::uint64_t>(delay_buckets);
    // The longest time from the end of an outage, or a change of port, to hearing the server again.
    Duration longest_recovery{};
};

struct Tally {
    int seated = 0;
    int refused = 0;
    int dropped = 0;
    int resumed = 0;
    int churn_actions = 0;
    // The first thing that went wrong, for the error line.
    std::string trouble;
    Measures measures;
};

}  // namespace periapsis
