// One thread's share of the server: a UDP port, its connections and its rooms. It takes no lock and never
// blocks.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/net/reception.h"

namespace periapsis {

class Shard {
public:
    Shard(const ShardConfig& config, std::unique_ptr<Wire> wire, Post& post, Stats& stats,
          std::function<TimePoint()> clock);

    Host& host() { return reception_.switchboard().host(); }

    // Before the first run_once(). Throws as restore_room() does.
    void resume_room(const std::string& code, std::string_view checkpoint);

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

    const Limits& limits_;
    const Catalog& catalog_;
    bool keeps_rooms_;
    Post& post_;
    Stats& stats_;
    std::function<TimePoint()> clock_;
    Reception reception_;
    TimePoint next_sweep_;
    TimePoint next_save_;
    std::optional<TimePoint> stop_by_;
};

}  // namespace periapsis
