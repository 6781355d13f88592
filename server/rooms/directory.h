// The one owner of codes, the public list, quick match and the server-wide limits. It runs beside the shards.
#pragma once

#include <climits>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/limits.h"
#include "server/rooms/bans.h"
#include "server/rooms/census.h"
#include "server/rooms/codes.h"
#include "server/rooms/farewells.h"
#include "server/rooms/guesses.h"
#include "server/rooms/log_ration.h"
#include "server/rooms/mail.h"
#include "server/rooms/placement.h"

namespace periapsis {

// What a fleet has given this server.
struct Berth {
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

    Directory(const Limits& limits, const std::string& password, std::span<Post> posts, Log log, Keep keep);

    // Reads its mail. Call it when there is some, and a few times a second.
    void run_once(TimePoint now);

    struct Entry {
        RoomSummary summary;
        Ip creator = 0;
        std::size_t shard = 0;
        Glimpse glimpse;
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
    void give(const Order& order);
    void tell_shards(const ToShard& message);
    bool is_a_shard_backed_up() const;
    // However often it is asked, the shard is troubled only so often.
    void ask_for_glimpse(const std::string& code, TimePoint now);

    // In a fleet, no room opens until the server knows how its codes begin.
    void await_berth() { awaits_berth_ = true; }
    void take_berth(Berth berth) {
        berth_ = std::move(berth);
        awaits_berth_ = false;
    }
    bool takes_rooms() const { return !is_draining() && !placement_.are_all_overloaded(); }

    // For a gateway: each request that passes the bans and the password goes there, to be given a reply().
    void forward_to(std::function<void(const Ask&)> gateway) { forward_ = std::move(gateway); }
    // Sends what `decide` gives, or the Refusal that it throws. False if it gave nothing.
    bool reply(const Ask& ask, TimePoint now, const std::function<std::optional<ToShard>()>& decide);

    void drain(TimePoint now);
    bool is_draining() const { return drain_by_.has_value(); }
    // The latest that a drain will end.
    std::optional<TimePoint> drain_deadline() const { return drain_by_; }
    // The last match has ended and shown its result, or the time is up.
    bool has_drained(TimePoint now);

private:
    void read_mail(std::size_t shard, TimePoint now);
    void receive(Ask& ask, TimePoint now);
    void answer(const Ask& ask, TimePoint now);
    void require_welcome(const Ask& ask) const;
    Referral refer(const Ask& ask, std::size_t shard) const;
    ToShard find_seat(const Ask& ask) const;
    ToShard place(const Ask& ask, TimePoint now);
    void require_space_for_room(const Ask& ask) const;
    std::string open_room(const Ask& ask, TimePoint now);
    RoomSummary* best_for_quick_match(const Ask& ask);
    void update(const RoomSummary& summary, std::size_t shard);
    void note_overload(std::size_t shard, bool is_on);
    void close(const std::string& code, TimePoint now);
    bool is_banned(const std::string& device, Ip ip) const;
    void log_within_ration(const LogLine& line, TimePoint now);

    const Limits& limits_;
    // Empty without a password.
    std::string password_digest_;
    std::span<Post> posts_;
    Placement placement_;
    Log log_;
    LogRation ration_;
    Keep keep_;
    Berth berth_;
    bool awaits_berth_ = false;
    std::function<void(const Ask&)> forward_;
    Bans bans_;
    Codes codes_;
    Guesses guesses_;
    Farewells farewells_;
    std::map<std::string, Entry> rooms_;
    // Those in rooms, and those granted a place but not yet settled.
    int people_ = 0;
    int announced_people_ = 0;
    std::map<std::string, std::uint64_t> matches_finished_;
    Census census_;
    Allowance glimpses_;
    std::optional<TimePoint> drain_by_;
};

}  // namespace periapsis
