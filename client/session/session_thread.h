// A Session on its own thread and the real clock, so that a dragged or slow window drops no one.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <thread>

#include "client/net/session.h"

namespace periapsis {

class SessionThread {
public:
    // `identity_key` is empty to take the first that answers.
    SessionThread(const Address& address, const std::string& identity_key,
                  std::unique_ptr<MatchWatcher> watcher);
    ~SessionThread();
    SessionThread(const SessionThread&) = delete;
    SessionThread& operator=(const SessionThread&) = delete;

    // Calls `action` with the session, under the lock, and returns its result.
    template <typename Action>
    auto with(Action action) {
        const std::lock_guard lock(mutex_);
        return action(session_);
    }
    // Updates the caller's copy of the session's state, if that has changed.
    void read(SessionState& state);

private:
    void run();

    std::unique_ptr<MatchWatcher> watcher_;
    std::mutex mutex_;
    Session session_;
    std::optional<Ending> failure_;
    std::atomic<bool> stops_ = false;
    std::thread thread_;
};

}  // namespace periapsis
