// A shard, and what its thread sleeps on.
#pragma once

#include <exception>
#include <thread>

#include "server/base/wake_event.h"
#include "server/shard/shard.h"
#include "server/transport/batched_socket.h"

namespace periapsis {

struct ShardLoop {
    ShardLoop(const ShardConfig& config, bool has_every_address, ShardQueues& its_queues, Stats& stats)
        : queues(its_queues),
          shard(config, std::make_unique<BatchedSocket>(has_every_address), queues, stats, Clock::now) {}

    void run(WakeEvent& directory_wake) {
        try {
            while (const auto sleep = shard.run_once()) {
                const bool has_questions = queues.to_advisor.needs_wake();
                if (queues.to_directory.needs_wake() || has_questions) directory_wake.ring();
                if (sleep->wakes_for_traffic) {
                    bell.wait(shard.host().socket(), sleep->until);
                } else {
                    std::this_thread::sleep_until(sleep->until);
                }
            }
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
    }

    ShardQueues& queues;
    Shard shard;
    WakeEvent bell;
    std::exception_ptr failure;
};

}  // namespace periapsis
