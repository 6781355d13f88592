#include "client/net/playback.h"

#include <algorithm>
#include <utility>

#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr Tick max_smooth_gap = 6;
// A snapshot that was overtaken on the way can name a baseline this much older than the newest's.
constexpr Tick reorder_ticks = 16;
// A window that has not drawn for a while should not then play all that it missed.
constexpr std::size_t max_waiting_events = 1024;
constexpr Duration quality_window = 3s;
constexpr std::size_t max_arrivals = 4 * ticks_per_second;
// A longer wait between two snapshots is a pause or an outage, rather than jitter.
constexpr Duration longest_uneven_wait = 250ms;

}  // namespace

Playback::Playback(MatchInfo match) : match_(std::make_shared<const MatchInfo>(std::move(match))) {
    empty_view_.reset(match_->schema);
}

const View* Playback::view_at(Tick tick) const {
    const auto found = std::ranges::lower_bound(received_, tick, {}, &Received::tick);
    return found != received_.end() && found->tick == tick ? &found->view : nullptr;
}

bool Playback::receive(const pb::Snapshot& snapshot, TimePoint now,
                       const std::function<void(const Newest&)>& on_newest) {
    const Tick tick = snapshot.tick();
    const Tick newest = newest_tick();
    const Tick age = snapshot.baseline_age();
    const View* baseline = age != 0                             ? view_at(tick - age)
                           : snapshot.match() == match_->number ? &empty_view_
                                                                : nullptr;
    if (tick == 0 || baseline == nullptr || view_at(tick) != nullptr) return false;

    const std::size_t old_events = events_.size();
    const auto span_of = [](const auto& words) { return std::span(words.data(), words.size()); };
    // The newest snapshot repeats every event since its baseline, so an older one has none that is new.
    if (!apply_delta(*baseline, span_of(snapshot.changes()), scratch_view_) ||
        !is_within_limits(scratch_view_) || !read_events(span_of(snapshot.events()), tick, newest, events_)) {
        return false;
    }
    Received received{tick, snapshot.applied_input(), std::exchange(scratch_view_, {})};
    const auto place = std::ranges::lower_bound(received_, tick, {}, &Received::tick);
    if (snapshot.is_partial() && place != received_.begin()) patch(received, *baseline, *(place - 1));
    received_.insert(place, std::move(received));
    if (arrivals_.size() == max_arrivals) arrivals_.pop_front();
    arrivals_.push_back({tick, now});
    if (tick > newest) {
        clock_.on_arrival(tick, now);
        if (on_newest)
            on_newest({*match_, tick, received_.back().shown(), std::span(events_).subspan(old_events),
                       snapshot.is_partial(), now});
    }
    forget_old(age != 0 && tick > newest ? tick - age : 0);
    return true;
}

void Playback::patch(Received& partial, const View& baseline, const Received& before) {
    // A row that appeared and vanished since the baseline is in no delta, so reused rows must expire.
    constexpr Tick max_stale_ticks = ticks_per_second;
    const auto may_reuse = [&](RowKey key) {
        const auto found = before.stale_since.find(key);
        const Tick since = found != before.stale_since.end() ? found->second : before.tick;
        return partial.tick - since <= max_stale_ticks && partial.stale_since.emplace(key, since).second;
    };
    patch_view(baseline, partial.view, before.shown(), may_reuse, partial.patched.emplace());
}

void Playback::forget_old(Tick baseline) {
    const double still_needed = std::min<double>(baseline, drawn_tick_) - reorder_ticks;
    while (received_.size() > 2 && (received_[1].tick < still_needed ||
                                    newest_tick() - received_[0].tick > max_baseline_age + reorder_ticks)) {
        scratch_view_ = std::move(received_.front().view);
        received_.pop_front();
    }
    if (events_.size() > max_waiting_events)
        events_.erase(events_.begin(), events_.end() - max_waiting_events);
}

bool Playback::draw(TimePoint now, Picture& picture) {
    if (received_.empty()) return false;
    // The oldest snapshot can arrive after a later one has been drawn.
    const double tick =
        std::max({clock_.advance(now), static_cast<double>(received_.front().tick), drawn_tick_});
    const auto next = std::ranges::upper_bound(received_, tick, {}, &Received::tick);
    const Received& from = *(next - 1);
    const Received& to = next == received_.end() ? from : *next;
    // Curved interpolation is only for gaps: across one tick, linear is within the rounding error.
    PriorView prior;
    if (to.tick - from.tick > 1 && next - 1 != received_.begin())
        prior = {&(next - 2)->shown(),
                 static_cast<double>(to.tick - from.tick) / (from.tick - (next - 2)->tick)};
    interpolate(match_->schema, from.shown(), to.shown(),
                &to == &from ? 0 : (tick - from.tick) / (to.tick - from.tick), picture.view, prior);

    picture.match = match_;
    picture.tick = tick;
    picture.is_smooth = tick > drawn_tick_ && &to != &from && to.tick - from.tick <= max_smooth_gap;
    picture.applied_input = from.applied_input;
    drawn_tick_ = tick;

    const auto unreached =
        std::ranges::find_if(events_, [tick](const Event& event) { return event.tick > tick; });
    picture.events.assign(events_.begin(), unreached);
    events_.erase(events_.begin(), unreached);
    return true;
}

LinkQuality Playback::link_quality(TimePoint now) const {
    const auto first = std::ranges::lower_bound(arrivals_, now - quality_window, {}, &Arrival::at);
    if (first == arrivals_.end()) return {};

    Duration unevenness{};
    int waits = 0;
    for (auto next = first + 1; next != arrivals_.end(); ++next) {
        const Arrival& before = *(next - 1);
        const std::int64_t ticks = std::int64_t{next->tick} - before.tick;
        if (next->at - before.at > longest_uneven_wait || std::abs(ticks) > max_baseline_age) continue;
        unevenness += std::chrono::abs(next->at - before.at - ticks * tick_period);
        ++waits;
    }
    const auto ticks = std::ranges::minmax_element(first, arrivals_.end(), {}, &Arrival::tick);
    const double sent = ticks.max->tick - ticks.min->tick + 1.0;
    return {.loss = std::max(0.0, 1 - static_cast<double>(arrivals_.end() - first) / sent),
            .jitter = unevenness / std::max(1, waits),
            .buffer = drawn_tick_ > 0 ? from_seconds((newest_tick() - drawn_tick_) * tick_s) : Duration{}};
}

}  // namespace periapsis
