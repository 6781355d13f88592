#include "client/session/session_thread.h"

#include "common/base/text.h"

namespace periapsis {

SessionThread::SessionThread(const Address& address, const std::string& identity_key,
                             std::unique_ptr<MatchWatcher> watcher)
    : watcher_(std::move(watcher)),
      session_({.address = address, .identity_key = identity_key, .watcher = watcher_.get()}, Clock::now()),
      thread_(&SessionThread::run, this) {}

SessionThread::~SessionThread() {
    stops_ = true;
    thread_.join();
}

void SessionThread::run() {
    try {
        for (Duration pause{}; !stops_; std::this_thread::sleep_for(pause)) {
            const std::lock_guard lock(mutex_);

            session_.update(Clock::now());
            if (session_.state().ending) return;
            // Poll faster in a match, since each snapshot's arrival time sets the playback delay.
            pause = session_.playback() != nullptr ? 1ms : 5ms;
        }
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        failure_ = {"no_answer", as_sentence(error.what())};
    }
}

void SessionThread::read(SessionState& state) {
    const std::lock_guard lock(mutex_);
    if (session_.state().revision != state.revision) state = session_.state();
    if (failure_) state.ending = failure_;
}

}  // namespace periapsis
