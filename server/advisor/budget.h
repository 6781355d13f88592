// What has been spent on advice in the last hour and day, and whether more may be.
#pragma once

#include <map>
#include <vector>

#include "common/base/clock.h"
#include "common/os/address.h"
#include "server/advisor/outcome.h"

namespace periapsis {

using Nanodollars = std::int64_t;

constexpr double to_usd(Nanodollars amount) {
    return static_cast<double>(amount) / 1e9;
}

// The spending as it is kept on disk, with both clocks at the time.
struct Ledger {
    struct Line {
        std::int64_t age_s = 0;
        Nanodollars amount = 0;
    };

    std::int64_t unix_time_s = 0;
    std::int64_t uptime_s = 0;
    // Oldest first.
    std::vector<Line> lines;
};

// It runs on the monotonic clock, so setting the date frees nothing.
class Budget {
public:
    Budget(double hourly_usd, double daily_usd);

    void restore(const Ledger& ledger, TimePoint now, std::int64_t unix_time_s);
    Ledger ledger(TimePoint now, std::int64_t unix_time_s) const;

    // An address other than loopback may never have spent more than is left, so none can take it all.
    std::optional<Outcome> refusal(Ip payer, Nanodollars amount, TimePoint now) const;
    // To correct a charge, make another with the difference, at the same time.
    void charge(Ip payer, Nanodollars amount, TimePoint at);
    Nanodollars spent(Duration window, TimePoint now) const { return total_.within(window, now); }

private:
    // By the minute. A charge counts until its whole minute has left the window.
    struct Spending {
        void add(Nanodollars amount, TimePoint at);
        Nanodollars within(Duration window, TimePoint now) const;

        // Each is a minute's end, and its sum.
        std::map<TimePoint, Nanodollars> minutes;
    };

    Nanodollars hourly_cap_;
    Nanodollars daily_cap_;
    Spending total_;
    std::map<Ip, Spending> by_address_;
};

}  // namespace periapsis
