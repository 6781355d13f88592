// Slows the guessing of codes and passwords. An address that has spent its wrong guesses is not locked out,
// since friends share addresses: its requests wait their turn, right and wrong alike, and so reveal nothing.
#pragma once

#include <optional>
#include <vector>

#include "server/address_allowances.h"
#include "server/limits.h"
#include "server/rooms/mail.h"

namespace periapsis {

class Guesses {
public:
    explicit Guesses(const Limits& limits) : limits_(limits) {}

    bool must_wait(Ip ip, TimePoint now) const;
    void count_miss(Ip ip, TimePoint now);

    // At most one for each connection, which bounds them.
    void hold(Ask ask) { waiting_.push_back(std::move(ask)); }
    void withdraw(Ticket ticket);
    // The next whose turn has come. A connection with fewer misses goes first.
    std::optional<Ask> release(TimePoint now);

    void forget_the_rested(TimePoint now);

private:
    bool has_spent_all(Ip ip, TimePoint now) const;

    const Limits& limits_;
    AddressAllowances by_address_;
    Allowance server_;
    std::vector<Ask> waiting_;
};

}  // namespace periapsis
