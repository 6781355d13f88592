// Slows the guessing of codes and passwords. An address that has spent its wrong guesses for the minute is
// not locked out, since friends share addresses: its requests wait their turn, right and wrong alike, and so
// reveal nothing. The daily limits keep the chance of finding one of twenty private rooms under 1% a day.
#pragma once

#include <optional>
#include <vector>

#include "server/base/address_rate_limiters.h"
#include "server/base/limits.h"
#include "server/mail/queues.h"

namespace periapsis {

class Guesses {
public:
    explicit Guesses(const Limits& limits) : limits_(limits) {}

    // How long an address that has used its daily guesses must wait. That is too long to queue a request for.
    Duration locked_out_for(Ip ip, TimePoint now) const;
    bool must_wait(Ip ip, TimePoint now) const;
    void count_miss(Ip ip, TimePoint now);

    // Queues a request. Each connection has one at most, which bounds the queue.
    void hold(PlaceRequest request) { waiting_.push_back(std::move(request)); }
    void cancel(Ticket ticket);
    // The next queued request that may now be answered. A connection with fewer misses goes first.
    std::optional<PlaceRequest> release(TimePoint now);

    void forget_refilled(TimePoint now);

private:
    bool has_spent_all(Ip ip, TimePoint now) const;
    Rate daily_rate() const { return {limits_.max_guesses_per_day, 24h}; }
    Rate daily_server_rate() const { return {limits_.max_server_guesses_per_day, 24h}; }

    const Limits& limits_;
    AddressRateLimiters by_address_;
    AddressRateLimiters daily_by_address_;
    RateLimiter server_;
    RateLimiter daily_server_;
    std::vector<PlaceRequest> waiting_;
};

}  // namespace periapsis
