// Tracks spending on advice over the last hour and day, and enforces the caps.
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

// The spending as stored on disk, with the wall clock and the monotonic clock at the time of saving.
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

// Uses the monotonic clock, so changing the date does not free any budget.
class Budget {
public:
    Budget(double hourly_usd, double daily_usd);

    void restore(const Ledger& ledger, TimePoint now, std::int64_t unix_time_s);
    Ledger ledger(TimePoint now, std::int64_t unix_time_s) const;

    // Why the amount may not be spent, if it may not. An address other than loopback may not have spent more
    // than what is left, so that no one address can use the whole budget.
    std::optional<Outcome> refusal(Ip payer, Nanodollars amount, TimePoint now) const;
    // To correct a charge, make another for the difference, with the same `at`.
    void charge(Ip payer, Nanodollars amount, TimePoint at);
    Nanodollars spent(Duration window, TimePoint now) const { return total_.within(window, now); }

private:
    // Spending in one-minute buckets. A charge counts until its whole minute has left the window.
    struct Spending {
        void add(Nanodollars amount, TimePoint at);
        Nanodollars within(Duration window, TimePoint now) const;

        // Maps the end of each minute to its sum.
        std::map<TimePoint, Nanodollars> minutes;
    };

    Nanodollars hourly_cap_;
    Nanodollars daily_cap_;
    Spending total_;
    std::map<Ip, Spending> by_address_;
};

}  // namespace periapsis
