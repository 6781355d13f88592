// A Session on its own thread and the real clock, so that a dragged or slow window drops no one.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "client/net/session.h"

namespace periapsis {

class LiveSession {
public:
    // `identity_key` is empty to take the first that answers.
    LiveSession(const Address& address, const std::string& identity_key,
                std::unique_ptr<MatchWatcher> watcher);
    ~LiveSession();
    LiveSession(const LiveSession&) = delete;
    LiveSession& operator=(const LiveSession&) = delete;

    void with(const std::function<void(Session&)>& action);
    // Brings the caller's copy up to date.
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
