// The stand-in service and the ledger's disk, on the world's clock.
#pragma once

#include <list>

#include "server/advisor/service.h"
#include "tests/stand_in/system_one.h"

namespace periapsis {

class FakeAdvisor {
public:
    static constexpr const char* key = "sk-secret-0123456789";

    explicit FakeAdvisor(const TimePoint& now) : now_(now) {}

    SystemIo system_io();
    // Delivers what is due.
    void run();
    // The server's process has gone, and what it had not written with it.
    void forget_writes() { writes_.clear(); }
    std::size_t in_flight() const { return trips_.size(); }

    // As in system_one.h. A request that takes longer than the timeout gets that instead.
    std::string manner = "first";
    Duration latency = 100ms;
    struct Sent {
        TimePoint at;
        std::string body;
        // What the disk held then.
        Nanodollars on_disk = 0;
    };
    std::vector<Sent> sent;
    std::size_t most_in_flight = 0;

    Ledger disk;
    bool is_disk_full = false;
    bool is_disk_stalled = false;
    bool is_ledger_damaged = false;
    // Of the date, and not of the monotonic clock.
    Duration date_step{};

private:
    struct Trip {
        TimePoint due;
        WebReply reply;
        std::function<void(const WebReply&)> done;
    };
    class FakeClient;

    const TimePoint& now_;
    std::map<std::size_t, Trip> trips_;
    std::list<std::pair<Ledger, std::function<void(const std::string&)>>> writes_;
};

}  // namespace periapsis
