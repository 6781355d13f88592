#include "server/advisor/budget.h"

#include <algorithm>
#include <cmath>

namespace periapsis {

using std::chrono::seconds;

void Budget::Spending::add(Nanodollars amount, TimePoint at) {
    minutes[std::chrono::ceil<std::chrono::minutes>(at)] += amount;
    minutes.erase(minutes.begin(), minutes.lower_bound(at - 24h));
}

Nanodollars Budget::Spending::within(Duration window, TimePoint now) const {
    Nanodollars sum = 0;
    for (auto minute = minutes.upper_bound(now - window); minute != minutes.end(); ++minute)
        sum += minute->second;
    return sum;
}

Budget::Budget(double hourly_usd, double daily_usd)
    : hourly_cap_(std::llround(hourly_usd * 1e9)), daily_cap_(std::llround(daily_usd * 1e9)) {}

void Budget::restore(const Ledger& ledger, TimePoint now, std::int64_t unix_time_s) {
    // Counts only the time that both clocks agree has passed. The monotonic clock restarts when the machine
    // does.
    const std::int64_t uptime_s = now.time_since_epoch() / 1s;
    const std::int64_t max_passed_s = uptime_s >= ledger.uptime_s ? uptime_s - ledger.uptime_s : uptime_s;
    const std::int64_t passed_s =
        std::clamp<std::int64_t>(unix_time_s + 1 - ledger.unix_time_s, 0, max_passed_s);
    for (const Ledger::Line& line : ledger.lines)
        total_.add(line.amount, TimePoint(seconds(uptime_s - passed_s - line.age_s)));
}

Ledger Budget::ledger(TimePoint now, std::int64_t unix_time_s) const {
    Ledger ledger{unix_time_s, now.time_since_epoch() / 1s};
    for (const auto& [end, amount] : total_.minutes) {
        if (amount > 0 && now - end < 24h)
            ledger.lines.push_back({ledger.uptime_s - end.time_since_epoch() / 1s, amount});
    }
    return ledger;
}

std::optional<Outcome> Budget::refusal(Ip payer, Nanodollars amount, TimePoint now) const {
    const Nanodollars left_today = daily_cap_ - spent(24h, now) - amount;
    const Nanodollars left_this_hour = hourly_cap_ - spent(1h, now) - amount;
    if (left_today < 0) return Outcome::daily_cap;
    if (left_this_hour < 0) return Outcome::hourly_cap;
    const auto own = by_address_.find(payer);
    const bool has_had_share =
        own != by_address_.end() && (own->second.within(24h, now) + amount > left_today ||
                                     own->second.within(1h, now) + amount > left_this_hour);
    return has_had_share ? std::optional(Outcome::address_share) : std::nullopt;
}

void Budget::charge(Ip payer, Nanodollars amount, TimePoint at) {
    total_.add(amount, at);
    if (is_loopback(payer)) return;
    if (!by_address_.contains(payer))
        std::erase_if(by_address_,
                      [at](const auto& other) { return other.second.minutes.rbegin()->first < at - 24h; });
    by_address_[payer].add(amount, at);
}

}  // namespace periapsis
