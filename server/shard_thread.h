// A shard's real socket, and the loop that its thread runs. Linux only.
#pragma once

#include <exception>
#include <thread>

#include "server/base/wake_event.h"
#include "server/shard/shard.h"
#include "server/transport/batched_socket.h"

namespace periapsis {

struct ShardThread {
    explicit ShardThread(bool binds_all_addresses) : socket(binds_all_addresses) {}

    void run(Shard& shard, ShardQueues& queues, const WakeEvent& main_wake) {
        try {
            while (const auto sleep = shard.run_once(Clock::now)) {
                const bool has_questions = queues.to_advisor.needs_wake();
                if (queues.to_directory.needs_wake() || has_questions) main_wake.notify();
                sleep->wakes_for_traffic ? wake.wait(socket.descriptor(), sleep->until)
                                         : std::this_thread::sleep_until(sleep->until);
            }
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
    }

    BatchedSocket socket;
    WakeEvent wake;
    std::exception_ptr failure;
};

}  // namespace periapsis
