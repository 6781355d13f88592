// Spreads a shard's running rooms over the tick, so that its work and its datagrams come in small bursts.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "common/base/clock.h"

namespace periapsis {

template <typename Item>
class Schedule {
public:
    static constexpr std::size_t slot_count = 4;
    // After a longer stall, the missed ticks are dropped rather than played at high speed.
    static constexpr Duration max_catch_up = 250ms;

    bool is_empty() const {
        return std::ranges::all_of(slots_, [](const auto& slot) { return slot.empty(); });
    }
    TimePoint next_due() const { return due_; }

    const std::vector<Item>& next_items() const { return slots_[next_slot_]; }

    void add(Item item, TimePoint now) {
        if (is_empty()) due_ = now;
        std::ranges::min_element(slots_, {}, [](const auto& slot) { return slot.size(); })->push_back(item);
    }

    void remove(Item item) {
        for (std::vector<Item>& slot : slots_) std::erase(slot, item);
    }

    // Calls run(item, due) for what is due, but for each item once at most: the socket needs its turn too.
    template <typename Run>
    void run_due(TimePoint now, Run run) {
        due_ = std::max(due_, now - max_catch_up);
        for (std::size_t done = 0; done < slot_count && due_ <= now; ++done) {
            for (const Item& item : slots_[next_slot_]) run(item, due_);
            next_slot_ = (next_slot_ + 1) % slot_count;
            due_ += tick_period / int{slot_count};
        }
    }

private:
    std::array<std::vector<Item>, slot_count> slots_;
    std::size_t next_slot_ = 0;
    TimePoint due_;
};

}  // namespace periapsis
