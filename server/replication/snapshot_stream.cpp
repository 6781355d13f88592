#include "server/replication/snapshot_stream.h"

#include <algorithm>

#include "common/link/limits.h"
#include "common/link/packet_cipher.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

// Every field of a pb::Snapshot at its longest, bar the contents of the two lists.
constexpr std::size_t max_header_bytes = 38;
constexpr std::size_t max_content_bytes = max_unsplit_bytes - sealing_bytes - max_header_bytes;
// Past this many unacknowledged events the oldest are dropped, so that events never crowd out the view.
constexpr std::size_t max_event_bytes = 600;
// No event is smaller than six bytes.
constexpr std::size_t max_events = max_event_bytes / 6;
// A late wave's view takes tens of kilobytes. Past this many, only one in `sparse_ticks` is kept as a
// possible baseline, so a client cannot hold the server's memory by acknowledging slowly.
constexpr std::size_t dense_frames = 16;
constexpr Tick sparse_ticks = 8;

}  // namespace

void Viewer::acknowledge(Tick tick) {
    if (tick < events_after_ || tick > newest_sent_ || newest_sent_ - tick > max_baseline_age) return;
    acknowledged_ = std::max(acknowledged_, tick);
    auto next = std::ranges::lower_bound(unacknowledged_, tick, {}, &Frame::tick);
    if (next != unacknowledged_.end() && (*next)->tick == tick) {
        baseline_ = std::move(*next++);
        events_after_ = tick;
    }
    unacknowledged_.erase(unacknowledged_.begin(), next);
}

SnapshotStream::SnapshotStream(const Schema& schema, std::uint32_t match_number)
    : schema_(schema), match_number_(match_number) {
    nothing_.view.reset(schema);
}

void SnapshotStream::prefetch(const Viewer& typical) const {
    prefetch_memory(pool_);
    prefetch_memory(events_);
    prefetch_memory(frames_this_tick_);
    prefetch_memory(bodies_);
    if (!typical.baseline_ || typical.unacknowledged_.empty()) return;
    // The first frame is about to be overwritten, and the second to become the baseline.
    for (const Frame* frame : {typical.baseline_.get(), typical.unacknowledged_.front().get()}) {
        for (const Table& table : frame->view.tables) prefetch_memory(table.cells);
    }
}

void SnapshotStream::begin_tick(Tick tick) {
    tick_ = tick;
    frames_this_tick_.clear();
    for (; bodies_this_tick_ > 0; --bodies_this_tick_) bodies_[bodies_this_tick_ - 1].result.reset();
    const auto is_recent = [tick](const Event& event) { return event.tick + max_baseline_age > tick; };
    events_.erase(events_.begin(), std::ranges::find_if(events_, is_recent));
}

std::shared_ptr<Frame> SnapshotStream::fresh_frame() {
    const auto unused = std::ranges::find_if(pool_, [](const auto& frame) { return frame.use_count() == 1; });
    std::shared_ptr<Frame> frame =
        unused != pool_.end() ? *unused : pool_.emplace_back(std::make_shared<Frame>());
    frame->tick = tick_;
    frame->view.reset(schema_);
    frame->backlog.clear();
    return frame;
}

const FramePtr& SnapshotStream::frame_for(const Match& match, SeatSet viewpoint) {
    for (const auto& [built_for, frame] : frames_this_tick_) {
        if (built_for == viewpoint) return frame;
    }
    std::shared_ptr<Frame> frame = fresh_frame();
    match.view(viewpoint, frame->view);
    return frames_this_tick_.emplace_back(viewpoint, std::move(frame)).second;
}

void SnapshotStream::encode(const FramePtr& target, Body& body) {
    // Scratch buffers, shared by all of the thread's rooms so that they stay in the CPU's cache.
    thread_local pb::Snapshot snapshot;
    thread_local std::vector<Cell> words;

    snapshot.Clear();
    snapshot.set_tick(tick_);
    if (body.baseline == &nothing_) {
        snapshot.set_match(match_number_);
    } else {
        snapshot.set_baseline_age(tick_ - body.baseline->tick);
    }

    std::span<const Event> unheard(std::ranges::upper_bound(events_, body.events_after, {}, &Event::tick),
                                   events_.end());
    unheard = unheard.last(std::min(unheard.size(), max_events));
    for (write_events(unheard, tick_, words); wire_bytes(words) > max_event_bytes;
         write_events(unheard, tick_, words)) {
        unheard = unheard.subspan(1 + unheard.size() / 8);
    }
    snapshot.mutable_events()->Add(words.begin(), words.end());

    const std::size_t room = max_content_bytes - wire_bytes(words);
    Backlog backlog =
        write_delta(body.baseline->view, target->view, body.baseline->backlog, tick_, room, words);
    snapshot.mutable_changes()->Add(words.begin(), words.end());
    snapshot.set_is_partial(!backlog.empty());
    std::ignore = snapshot.SerializeToString(&body.bytes);

    body.result = target;
    if (backlog.empty()) return;
    std::shared_ptr<Frame> partial = fresh_frame();
    apply_delta(body.baseline->view, words, partial->view);
    partial->backlog = std::move(backlog);
    body.result = std::move(partial);
}

std::string_view SnapshotStream::body_for(Viewer& viewer, const Match& match, SeatSet seats) {
    const auto is_too_old = [this](const FramePtr& frame) { return tick_ - frame->tick > max_baseline_age; };
    if (viewer.baseline_ && is_too_old(viewer.baseline_)) viewer.baseline_.reset();
    std::vector<FramePtr>& sent = viewer.unacknowledged_;
    sent.erase(sent.begin(), std::ranges::find_if_not(sent, is_too_old));

    // A tick that is sent again must have the same contents, since an acknowledgement names only the tick.
    const bool is_repeat = viewer.newest_sent_ == tick_;
    if (!is_repeat) viewer.viewpoint_ = match.viewpoint(seats);
    const FramePtr& target = frame_for(match, viewer.viewpoint_);
    const Frame* baseline = viewer.baseline_ ? viewer.baseline_.get() : &nothing_;
    const std::span current = std::span(bodies_).first(bodies_this_tick_);
    const std::size_t index = std::ranges::find_if(current,
                                                   [&](const Body& body) {
                                                       return body.target == target.get() &&
                                                              body.baseline == baseline &&
                                                              body.events_after == viewer.events_after_;
                                                   }) -
                              current.begin();

    if (index == bodies_this_tick_) {
        if (++bodies_this_tick_ > bodies_.size()) bodies_.emplace_back();
        Body& body = bodies_[index];
        body.target = target.get();
        body.baseline = baseline;
        body.events_after = viewer.events_after_;
        encode(target, body);
    }
    viewer.newest_sent_ = tick_;
    if (!is_repeat && (sent.size() < dense_frames || tick_ % sparse_ticks == 0))
        sent.push_back(bodies_[index].result);
    return bodies_[index].bytes;
}

}  // namespace periapsis
