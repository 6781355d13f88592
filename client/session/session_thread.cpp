#include "client/session/session_thread.h"

#include "common/base/text.h"

namespace periapsis {

LiveSession::LiveSession(const Address& address, const std::string& identity_key,
                         std::unique_ptr<MatchWatcher> watcher)
    : watcher_(std::move(watcher)),
      session_({.address = address, .identity_key = identity_key, .watcher = watcher_.get()}, Clock::now()),
      thread_(&LiveSession::run, this) {}

LiveSession::~LiveSession() {
    stops_ = true;
    thread_.join();
}

void LiveSession::run() {
    try {
        for (Duration pause{}; !stops_; std::this_thread::sleep_for(pause)) {
            const std::lock_guard lock(mutex_);

            session_.update(Clock::now());
            if (session_.state().ending) return;
            // In a match, the time of each arrival sets the picture's delay.
            pause = session_.playback() != nullptr ? 1ms : 5ms;
        }
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        failure_ = {"no_answer", as_sentence(error.what())};
    }
}

void LiveSession::with(const std::function<void(Session&)>& action) {
    const std::lock_guard lock(mutex_);
    action(session_);
}

void LiveSession::read(SessionState& state) {
    const std::lock_guard lock(mutex_);
    if (session_.state().revision != state.revision) state = session_.state();
    if (failure_) state.ending = failure_;
}

}  // namespace periapsis
