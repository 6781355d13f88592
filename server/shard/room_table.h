// A shard's rooms: finds them, ticks them, keeps one's failure from the rest, and passes on what they say.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/mail/queues.h"
#include "server/replication/room_stream.h"
#include "server/shard/consultation.h"
#include "server/shard/load.h"
#include "server/shard/schedule.h"

namespace periapsis {

class RoomTable {
public:
    struct Place {
        HostedRoom* room = nullptr;
        MemberId member = 0;
    };
    // Ends a connection whose member has left its room.
    using Dismiss = std::function<void(PeerIndex, const Refusal&)>;

    RoomTable(Transport& transport, ShardQueues& queues, Stats& stats, const Limits& limits, Dismiss dismiss);

    // The room closes again at the next publish, unless it has a member by then.
    HostedRoom& open(Room room);
    // One that a restart has brought back.
    void resume(Room room, TimePoint now);
    HostedRoom* find(const std::string& code);
    Place find_token(const std::string& token_hash) const;
    void remember_token(const std::string& token_hash, Place place) { by_token_[token_hash] = place; }

    // Runs `action`, and publishes what came of it. A Refusal passes through; any other exception closes the
    // room, which is then gone.
    void change(HostedRoom& hosted, TimePoint now, const std::function<void()>& action);

    // The directory has counted on someone who is not coming.
    void report_again(const std::string& code);

    void tick(TimePoint now, const std::function<TimePoint()>& clock);
    void watch(TimePoint now);
    // Saves each room whose match has moved on to another round, or that has changed too often to save each
    // time.
    void save_progress(TimePoint now);
    void drain();
    // After each run of the shard.
    void count_work(const Load::Pass& pass);
    // The server itself stood still for so long, which should cost no one their seat or their room.
    void skip_time(Duration length);
    bool is_overloaded() const { return load_.is_full(); }
    // Both answer the advisor, even if the room has gone.
    void take_turn(const AdvicePoll& turn, TimePoint now);
    void take_advice(const AdviceReply& advised, TimePoint now);

    bool is_empty() const { return rooms_.empty(); }
    const Schedule<HostedRoom*>& schedule() const { return schedule_; }

private:
    struct Entry {
        std::unique_ptr<HostedRoom> hosted;
        Consultation consultation;
        RoomSummary reported;
        bool is_scheduled = false;
        // The room's booked cost as the load last heard of it, and what it was told to expect, as of a
        // moment.
        double booked_cost = 0;
        double expected_cost = 0;
        TimePoint expected_at;
        // What was last sent to be written, and the match's part of it.
        std::string saved;
        Checkpoint progress;
        RateLimiter saves;
        bool is_save_put_off = false;
    };

    // Closes the room if `action` throws, and says whether it ran to its end.
    template <typename Action>
    bool guarded(HostedRoom& hosted, const Action& action);
    void update_booking(Entry& entry, double booked_cost, TimePoint now);
    void update_gate();
    void pass_on_news(Entry& entry, TimePoint now);
    void publish(HostedRoom& hosted, TimePoint now);
    void publish_all(const std::vector<HostedRoom*>& rooms, TimePoint now);
    void save(Entry& entry, TimePoint now);
    void log(const Room& room, LogLine::Level level, std::string text);

    Transport& transport_;
    ShardQueues& queues_;
    Stats& stats_;
    Dismiss dismiss_;
    std::unordered_map<std::string, Entry> rooms_;
    std::unordered_map<std::string, Place> by_token_;
    Schedule<HostedRoom*> schedule_;
    bool is_draining_ = false;
    Load load_;
    bool is_gate_closed_ = false;
    // Until then it counts as overloaded, since the gate opens for a moment whenever one more match fits.
    TimePoint overloaded_until_;
};

}  // namespace periapsis
