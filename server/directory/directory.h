// The main thread's side of the shards: reads their mail, answers their place requests, and sends them
// commands.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "server/directory/admission.h"
#include "server/directory/matchmaker.h"
#include "server/directory/population_log.h"
#include "server/telemetry/log_throttle.h"

namespace periapsis {

class Directory {
public:
    // Takes a room's checkpoint, or nothing when the room has closed.
    using SaveRoom = std::function<void(const std::string& code, std::optional<std::string> bytes)>;

    Directory(const Limits& limits, const std::string& password, std::span<ShardQueues> queues, LogWriter log,
              SaveRoom save);

    // Call it when there is mail, and a few times a second.
    void run_once(TimePoint now);

    // To the shard that has its room, or with no code to every shard.
    void send(const AdminCommand& command);
    void tell_shards(const ToShard& message);
    bool is_a_shard_backed_up() const;
    // Rate-limited, so that dashboards cannot slow a shard.
    void ask_for_preview(const std::string& code, TimePoint now);

    // For a gateway: each admitted request goes there instead of to the matchmaker, to be given a reply().
    void forward_to(std::function<void(const PlaceRequest&)> gateway) { forward_ = std::move(gateway); }
    // Sends what `decide` returns, or the Refusal that it throws. False if it returned nothing.
    bool reply(const PlaceRequest& request, TimePoint now,
               const std::function<std::optional<ToShard>()>& decide);

    void drain(TimePoint now);
    bool is_draining() const { return drain_by_.has_value(); }
    // The latest that a drain will end.
    std::optional<TimePoint> drain_deadline() const { return drain_by_; }
    // The last match has ended and shown its result, or the time is up.
    bool has_drained(TimePoint now);

    RoomRegistry registry;
    Admission admission;
    Matchmaker matchmaker;
    // By game.
    std::map<std::string, std::uint64_t> matches_finished;

private:
    void read_mail(std::size_t shard, TimePoint now);
    void receive(const PlaceRequest& request, TimePoint now);
    void answer(const PlaceRequest& request, TimePoint now);
    void deny(const PlaceRequest& request, const Refusal& refusal, TimePoint now);
    void on_summary(const RoomSummary& summary, std::size_t shard);
    void on_overload(std::size_t shard, bool is_on);
    void log_throttled(const LogLine& line, TimePoint now);

    const Limits& limits_;
    std::span<ShardQueues> queues_;
    LogWriter log_;
    LogThrottle log_throttle_;
    SaveRoom save_;
    std::function<void(const PlaceRequest&)> forward_;
    int announced_people_ = 0;
    PopulationLog population_log_;
    RateLimiter previews_;
    std::optional<TimePoint> drain_by_;
};

}  // namespace periapsis
