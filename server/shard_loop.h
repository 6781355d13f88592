// A shard, and what its thread sleeps on.
#pragma once

#include <exception>
#include <thread>

#include "server/doorbell.h"
#include "server/net/batched_wire.h"
#include "server/net/shard.h"

namespace periapsis {

struct ShardLoop {
    ShardLoop(const ShardConfig& config, bool has_every_address, Post& its_post, Stats& stats)
        : post(its_post),
          shard(config, std::make_unique<BatchedWire>(has_every_address), post, stats, Clock::now) {}

    void run(Doorbell& directory_bell) {
        try {
            while (const auto sleep = shard.run_once()) {
                const bool has_questions = post.to_advisor.needs_bell();
                if (post.to_directory.needs_bell() || has_questions) directory_bell.ring();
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

    Post& post;
    Shard shard;
    Doorbell bell;
    std::exception_ptr failure;
};

}  // namespace periapsis
