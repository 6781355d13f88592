// Remembers why recent members left, to tell them if they try to resume.
#pragma once

#include <algorithm>
#include <deque>

#include "server/rooms/summary.h"

namespace periapsis {

class Farewells {
public:
    static constexpr std::size_t max_kept = 4096;

    void keep(Departure departure) {
        if (newest_first_.size() == max_kept) newest_first_.pop_back();
        newest_first_.push_front(std::move(departure));
    }

    Refusal farewell_for(const std::string& token_hash) const {
        const auto found = std::ranges::find(newest_first_, token_hash, &Departure::token_hash);
        return found != newest_first_.end() ? found->farewell
                                            : Refusal(Reason::seat_gone, "Your seat is no longer held.");
    }

private:
    std::deque<Departure> newest_first_;
};

}  // namespace periapsis
