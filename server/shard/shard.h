// One thread's share of the server: a UDP port, its connections and its rooms. It takes no lock and never
// blocks.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "server/lobby/lobby.h"
#include "server/shard/advisor_link.h"
#include "server/shard/load.h"
#include "server/shard/room_saver.h"
#include "server/shard/schedule.h"

namespace periapsis {

struct ShardConfig {
    LobbyConfig lobby;
    Identity identity;
    std::string client_url;
    // Whether a restart will resume the rooms.
    bool keeps_rooms = false;
    // The members of the rooms that will be resumed, on all shards.
    int returning = 0;
};

class Shard {
public:
    using ReadClock = std::function<TimePoint()>;

    Shard(const ShardConfig& config, DatagramSocket& socket, ShardQueues& queues, Stats& stats,
          TimePoint now);

    // Before the first run_once(). Throws if the room's game does.
    void resume_room(Room restored);

    struct Sleep {
        TimePoint until;
        // While matches run, datagrams wait for the next wake, which is never far off.
        bool wakes_for_traffic = false;
    };
    // Does all that is due. Returns nothing once the shard has shut down.
    std::optional<Sleep> run_once(const ReadClock& clock);

private:
    // What the shard keeps beside each room.
    struct RoomRecord {
        AdvisorLink advisor;
        RoomSaver saver;
        Load::Booking booking;
        RoomSummary reported;
        bool is_scheduled = false;
    };

    void handle(std::span<const Transport::Event> events);
    void read_mail();
    void on_placed(const Placed& placed);
    void on_command(const AdminCommand& command);
    void on_advice_poll(const AdvicePoll& poll);
    void on_advice(const AdviceReply& reply);
    void handle_queued(PeerIndex peer);
    void shut_down();
    void tick_rooms(const ReadClock& clock);
    void sweep();
    void save_rooms();
    void measure_load(TimePoint ended);
    std::optional<Sleep> choose_sleep() const;

    // These are in publish.cpp.
    void publish_changes();
    void publish(Room& room);
    void report(Room& room, Outbox& outbox);
    void book(const Room& room);
    void log(const Room& room, LogLine::Level level, std::string text);

    bool keeps_rooms_;
    ShardQueues& queues_;
    Stats& stats_;
    Transport transport_;
    RoomTable rooms_;
    Replication replication_;
    Lobby lobby_;
    std::unordered_map<const Room*, RoomRecord> records_;
    Schedule<Room*> schedule_;
    Load load_;
    // The start of the present pass, and when the shard had asked for that pass.
    TimePoint now_;
    TimePoint due_;
    TimePoint next_sweep_;
    TimePoint next_save_;
    std::optional<TimePoint> stop_by_;
};

}  // namespace periapsis
