// The one owner of codes, the public list, quick match and the server-wide limits. It runs beside the shards.
#pragma once

#include <climits>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/base/limits.h"
#include "server/directory/bans.h"
#include "server/directory/codes.h"
#include "server/directory/farewells.h"
#include "server/directory/guesses.h"
#include "server/directory/placement.h"
#include "server/directory/population_log.h"
#include "server/mail/queues.h"
#include "server/telemetry/log_throttle.h"

namespace periapsis {

// What a fleet has given this server.
struct FleetSlot {
    std::string code_prefix;
    // As players reach them, by shard. Empty if they are consecutive.
    std::vector<int> ports;
    int max_rooms = INT_MAX;
};

Refusal no_such_room(const std::string& code);

class Directory {
public:
    using Log = std::function<void(const LogLine&)>;

    // Takes a room's checkpoint, or nothing when the room has gone.
    using Keep = std::function<void(const std::string& code, std::optional<std::string> bytes)>;

    Directory(const Limits& limits, const std::string& password, std::span<ShardQueues> queues, Log log,
              Keep keep);

    // Reads its mail. Call it when there is some, and a few times a second.
    void run_once(TimePoint now);

    struct Entry {
        RoomSummary summary;
        Ip creator = 0;
        std::size_t shard = 0;
        RoomPreview preview;
    };
    bool has_password() const { return !password_digest_.empty(); }
    const std::map<std::string, Entry>& rooms() const { return rooms_; }
    // Those that a newcomer would most like first.
    std::vector<const RoomSummary*> open_rooms() const;
    const std::map<std::string, std::uint64_t>& matches_finished() const { return matches_finished_; }

    // The counts of all rooms, added up.
    RoomSummary total() const;

    void reserve_code(const std::string& code) { codes_.reserve(code); }
    Bans& bans() { return bans_; }
    const Bans& bans() const { return bans_; }
    // To the shard that has its room, or with no code to every shard.
    void give(const AdminCommand& order);
    void tell_shards(const ToShard& message);
    bool is_a_shard_backed_up() const;
    // However often it is asked, the shard is troubled only so often.
    void ask_for_preview(const std::string& code, TimePoint now);

    // In a fleet, no room opens until the server knows how its codes begin.
    void await_fleet_slot() { awaits_fleet_slot_ = true; }
    void take_fleet_slot(FleetSlot fleet_slot) {
        fleet_slot_ = std::move(fleet_slot);
        awaits_fleet_slot_ = false;
    }
    bool takes_rooms() const { return !is_draining() && !placement_.are_all_overloaded(); }

    // For a gateway: each request that passes the bans and the password goes there, to be given a reply().
    void forward_to(std::function<void(const PlaceRequest&)> gateway) { forward_ = std::move(gateway); }
    // Sends what `decide` gives, or the Refusal that it throws. False if it gave nothing.
    bool reply(const PlaceRequest& ask, TimePoint now, const std::function<std::optional<ToShard>()>& decide);

    void drain(TimePoint now);
    bool is_draining() const { return drain_by_.has_value(); }
    // The latest that a drain will end.
    std::optional<TimePoint> drain_deadline() const { return drain_by_; }
    // The last match has ended and shown its result, or the time is up.
    bool has_drained(TimePoint now);

private:
    void read_mail(std::size_t shard, TimePoint now);
    void receive(PlaceRequest& ask, TimePoint now);
    void answer(const PlaceRequest& ask, TimePoint now);
    void require_welcome(const PlaceRequest& ask) const;
    Redirect refer(const PlaceRequest& ask, std::size_t shard) const;
    ToShard find_seat(const PlaceRequest& ask) const;
    ToShard place(const PlaceRequest& ask, TimePoint now);
    void require_space_for_room(const PlaceRequest& ask) const;
    std::string open_room(const PlaceRequest& ask, TimePoint now);
    RoomSummary* best_for_quick_match(const PlaceRequest& ask);
    void update(const RoomSummary& summary, std::size_t shard);
    void note_overload(std::size_t shard, bool is_on);
    void close(const std::string& code, TimePoint now);
    bool is_banned(const std::string& device, Ip ip) const;
    void log_within_ration(const LogLine& line, TimePoint now);

    const Limits& limits_;
    // Empty without a password.
    std::string password_digest_;
    std::span<ShardQueues> queues_;
    Placement placement_;
    Log log_;
    LogThrottle ration_;
    Keep keep_;
    FleetSlot fleet_slot_;
    bool awaits_fleet_slot_ = false;
    std::function<void(const PlaceRequest&)> forward_;
    Bans bans_;
    Codes codes_;
    Guesses guesses_;
    Farewells farewells_;
    std::map<std::string, Entry> rooms_;
    // Those in rooms, and those granted a place but not yet settled.
    int people_ = 0;
    int announced_people_ = 0;
    std::map<std::string, std::uint64_t> matches_finished_;
    PopulationLog population_log_;
    RateLimiter previews_;
    std::optional<TimePoint> drain_by_;
};

}  // namespace periapsis
