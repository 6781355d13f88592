// Why those who were lately members are so no more. Someone who was out of touch may ask at any shard.
#pragma once

#include <algorithm>
#include <deque>

#include "server/mail/queues.h"

namespace periapsis {

class Farewells {
public:
    static constexpr std::size_t max_kept = 4096;

    void keep(Departed departed) {
        if (newest_first_.size() == max_kept) newest_first_.pop_back();
        newest_first_.push_front(std::move(departed));
    }

    // For a resume whose token holds no seat.
    Denial answer(const PlaceRequest& ask) const {
        const auto found = std::ranges::find(newest_first_, ask.token_hash, &Departed::token_hash);
        if (found == newest_first_.end())
            return {ask.ticket, Reason::seat_gone, "Your seat is no longer held."};
        return {ask.ticket, found->reason, found->text};
    }

private:
    std::deque<Departed> newest_first_;
};

}  // namespace periapsis
