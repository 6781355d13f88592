#include "client/replay/recorder.h"

#include <condition_variable>
#include <ctime>
#include <mutex>

#include "client/net/lobby.h"
#include "common/replay/writer.h"

namespace periapsis {
namespace {

// While the disk is further behind than this, views are dropped and the replay skips.
constexpr std::size_t max_queued_views = 10 * ticks_per_second;
// In a pause or an outage no view comes to end the chunk, so it is written after this long.
constexpr Duration idle_limit = 2s;

struct QueuedView {
    // The same object throughout one replay. Null ends the replay.
    std::shared_ptr<const MatchInfo> match;
    ReplayFrame frame;
};

// Writes queued views to disk. A failure skips the rest of that match only.
class ReplaySink {
public:
    explicit ReplaySink(ReplayLibrary library) : library_(std::move(library)) {}

    void write(const QueuedView& view) {
        if (view.match != match_) {
            flush();
            close();
            match_ = view.match;
            if (match_)
                attempt([&] {
                    writer_.emplace(ReplayHeader{*match_, std::time(nullptr), view.frame.roster});
                });
        }
        if (writer_) attempt([&] { writer_->add(view.frame); });
    }

    void flush() {
        if (writer_) attempt([this] { writer_->flush(); });
    }

private:
    void attempt(const std::function<void()>& step) {
        try {
            step();
            const std::string bytes = writer_->take_bytes();
            if (bytes.empty()) return;
            if (file_) return file_->append(bytes);
            file_ = std::make_unique<GrowingReplay>(library_, bytes);
        } catch (const std::exception&) {
            close();
        }
    }

    void close() {
        writer_.reset();
        file_.reset();
    }

    ReplayLibrary library_;
    std::shared_ptr<const MatchInfo> match_;
    std::optional<ReplayWriter> writer_;
    std::unique_ptr<GrowingReplay> file_;
};

}  // namespace

struct Recorder::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<QueuedView> views;
    bool is_closed = false;

    void push(QueuedView view) {
        const std::lock_guard lock(mutex);
        if (views.size() < max_queued_views) views.push_back(std::move(view));
        changed.notify_one();
    }

    void close() {
        const std::lock_guard lock(mutex);
        is_closed = true;
        changed.notify_one();
    }

    void drain_into(ReplaySink sink) {
        for (bool is_last = false; !is_last;) {
            std::unique_lock lock(mutex);
            changed.wait_for(lock, idle_limit, [this] { return is_closed || !views.empty(); });
            const std::vector<QueuedView> taken = std::exchange(views, {});
            is_last = is_closed;
            lock.unlock();
            for (const QueuedView& view : taken) sink.write(view);
            if (taken.empty() || is_last) sink.flush();
        }
    }
};

Recorder::Recorder(const ReplayLibrary& library)
    : queue_(std::make_shared<Queue>()), writing_(std::async(std::launch::async, [queue = queue_, library] {
          queue->drain_into(ReplaySink(library));
      })) {}

Recorder::~Recorder() {
    queue_->close();
    // Destroying the last such future waits for its thread.
    thread_local std::vector<std::shared_future<void>> unfinished;
    std::erase_if(unfinished, [](const auto& one) { return one.wait_for(0s) == std::future_status::ready; });
    unfinished.push_back(std::move(writing_));
}

void Recorder::on_view(const SessionState& state, const Playback::Newest& newest) {
    // After a reconnect the server describes the same match again.
    if (!match_ || *match_ != newest.match) {
        // Each new replay deletes an old one, so a server must not be able to start them at will.
        if (!new_replays_.spend({4, 20s}, newest.arrived_at)) return;
        match_ = std::make_shared<const MatchInfo>(newest.match);
    }
    queue_->push({match_,
                  {newest.tick,
                   newest.view,
                   {newest.events.begin(), newest.events.end()},
                   state.room ? roster_of(*state.room, state.member) : Roster()}});
}

void Recorder::on_match_over() {
    if (std::exchange(match_, nullptr)) queue_->push({});
}

void Recorder::finish() {
    queue_->close();
    writing_.get();
}

}  // namespace periapsis
