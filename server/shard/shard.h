// One thread's share of the server: a UDP port, its connections and its rooms. It takes no lock and never
// blocks.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/lobby/lobby.h"

namespace periapsis {

class Shard {
public:
    Shard(const ShardConfig& config, std::unique_ptr<DatagramSocket> wire, ShardQueues& queues, Stats& stats,
          std::function<TimePoint()> clock);

    Host& host() { return lobby_.transport().host(); }

    // Before the first run_once(), with one that restore_room() gave.
    void resume_room(Room room) { lobby_.rooms().resume(std::move(room), clock_()); }

    struct Sleep {
        TimePoint until;
        // While matches run, datagrams wait for the next wake, which is never far off.
        bool wakes_for_traffic = false;
    };
    // Does all that is due. Gives nothing once it has shut down.
    std::optional<Sleep> run_once();

private:
    void read_mail(TimePoint now);
    void shut_down(TimePoint now);
    std::optional<Sleep> choose_sleep(TimePoint now);

    bool keeps_rooms_;
    ShardQueues& queues_;
    Stats& stats_;
    std::function<TimePoint()> clock_;
    Lobby lobby_;
    // When it asked to be run again.
    TimePoint due_;
    TimePoint next_sweep_;
    TimePoint next_save_;
    std::optional<TimePoint> stop_by_;
};

}  // namespace periapsis
