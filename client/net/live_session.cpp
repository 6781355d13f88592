#include "client/net/live_session.h"

#include <fmt/core.h>

#include "client/net/background.h"
#include "common/text.h"

namespace periapsis {

LiveSession::LiveSession(const Address& address, const std::string& identity_key,
                         std::unique_ptr<MatchWatcher> watcher)
    : watcher_(std::move(watcher)),
      thread_(&LiveSession::run, this,
              SessionConfig{.address = address, .identity_key = identity_key, .watcher = watcher_.get()}) {}

LiveSession::~LiveSession() {
    stops_ = true;
    thread_.join();
}

void LiveSession::run(SessionConfig config) {
    const TimePoint began = Clock::now();
    try {
        auto lookup = in_background([address = config.address] { return resolve(address); });
        while (lookup.wait_for(5ms) != std::future_status::ready) {
            if (stops_) return;
            if (Clock::now() - began >= connect_limit) {
                throw std::runtime_error(
                    fmt::format("the look-up of \"{}\" got no answer", config.address.host));
            }
        }
        config.server = lookup.get();

        for (Duration pause{}; !stops_; std::this_thread::sleep_for(pause)) {
            const std::lock_guard lock(mutex_);
            if (!session_) session_.emplace(config, began);
            session_->update(Clock::now());
            if (session_->state().ending) return;
            // In a match, the time of each arrival sets the picture's delay.
            pause = session_->playback() != nullptr ? 1ms : 5ms;
        }
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        failure_ = {"no_answer", as_sentence(error.what())};
    }
}

void LiveSession::with(const std::function<void(Session&)>& action) {
    const std::lock_guard lock(mutex_);
    if (session_) action(*session_);
}

void LiveSession::read(SessionState& state) {
    const std::lock_guard lock(mutex_);
    if (session_ && session_->state().revision != state.revision) state = session_->state();
    if (failure_) state.ending = failure_;
}

}  // namespace periapsis
