#include "client/net/session.h"

#include "client/net/sanitize.h"
#include "common/base/errors.h"
#include "common/link/bytes.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr Duration leave_limit = 1500ms;
constexpr std::size_t max_waiting_notices = 256;
// A silence is shown to the player once it is this long. A shorter one usually ends unnoticed.
constexpr Duration shown_silence = 2s;

}  // namespace

Session::Session(SessionConfig config, TimePoint now)
    : link_(std::move(config.address), std::move(config.find_server), std::move(config.identity_key),
            std::move(config.make_socket), now),
      watcher_(config.watcher),
      next_send_at_(now) {}

void Session::update(TimePoint now) {
    if (state_.ending) return;
    link_.receive(now, [&](Channel channel, std::string_view message) {
        if (link_.ending()) return;
        if (channel == Channel::stream) return on_snapshot(message, now);
        if (pb::Notice notice; parse_message(message, notice) && sanitize(notice)) on_notice(notice, now);
    });
    if (leave_by_ && now >= *leave_by_) link_.close({"left", ""}, now);

    const bool was_connected = !state_.identity_key.empty();
    const bool is_reconnecting =
        state_.server_is_restarting || (was_connected && now - link_.last_heard() >= shown_silence);
    if (std::exchange(state_.is_reconnecting, is_reconnecting) != is_reconnecting) ++state_.revision;

    if (link_.keep_connected(state_.server_is_restarting, now)) on_connected(now);
    if (const auto& ending = link_.ending()) return end(*ending, now);
    if (now >= next_send_at_) send_input(now);
    link_.flush(now);
}

void Session::on_connected(TimePoint now) {
    inputs_ = {};
    timing_ = {};
    is_playback_current_ = false;
    undecoded_in_a_row_ = 0;
    state_.identity_key = link_.identity_key();
    ++state_.revision;
    if (leave_by_ && !link_.ending()) leave(now);
}

void Session::enter(pb::Enter request_to_enter) {
    if (request_to_enter.token().empty())
        request_to_enter.set_token(token_.empty() ? secret_bytes(token_bytes) : token_);
    token_ = request_to_enter.token();
    link_.enter(std::move(request_to_enter));
}

void Session::request(const pb::Request& request) {
    link_.send(Channel::reliable, request.SerializeAsString());
}

void Session::leave(TimePoint now) {
    if (!link_.has_entry()) return end({"left", ""}, now);
    if (!leave_by_) leave_by_ = now + leave_limit;
    pb::Request goodbye;
    goodbye.mutable_leave();
    request(goodbye);
}

void Session::on_notice(pb::Notice& notice, TimePoint now) {
    ++state_.revision;
    switch (notice.kind_case()) {
        case pb::Notice::kWelcome:
            state_.welcome = std::move(*notice.mutable_welcome());
            link_.on_welcome();
            if (!state_.room) state_.server_is_restarting = false;
            return;
        case pb::Notice::kFarewell: return on_farewell(notice.farewell(), now);
        case pb::Notice::kRedirect: return link_.on_redirect(notice.redirect(), now);
        case pb::Notice::kEnteredAs:
            resumes_ += state_.member != 0 ? 1 : 0;
            state_.member = notice.entered_as();
            state_.server_is_restarting = false;
            return link_.on_seated();
        case pb::Notice::kRoom:
            if (!link_.has_entry() || state_.member == 0) return;
            state_.room = std::move(*notice.mutable_room());
            state_.room_received_at = now;
            link_.on_room(state_.room->code());
            if (state_.room->phase() == pb::LOBBY || state_.room->phase() == pb::RESULTS) {
                playback_.reset();
                if (watcher_ != nullptr) watcher_->on_match_over();
            }
            return;
        case pb::Notice::kAdvice: state_.advice = std::move(*notice.mutable_advice()); return;
        case pb::Notice::kMatch:
            state_.advice.Clear();
            is_playback_current_ = true;
            if (auto match = read_match_info(notice.match())) {
                playback_.emplace(std::move(*match));
            } else {
                return end({"version", "The server describes its match in a way that this game cannot read."},
                           now);
            }
            next_send_at_ = std::min(next_send_at_, now + tick_period);
            return;
        case pb::Notice::kRefusal:
            if (state_.member == 0 && link_.on_entry_refused(notice.refusal().reason(), now)) return;
            break;
        case pb::Notice::kCommandResult: inputs_.on_answered(notice.command_result().number()); break;
        default: break;
    }
    if (notices_.size() < max_waiting_notices) notices_.push_back(std::move(notice));
}

void Session::on_farewell(const pb::Refusal& farewell, TimePoint now) {
    if (farewell.reason() == name_of(Reason::restarting) && !leave_by_) {
        state_.server_is_restarting = true;
        return link_.hang_up(now);
    }
    if (farewell.reason() == name_of(Reason::unavailable) && state_.room && !leave_by_)
        return link_.on_room_unavailable(now);
    end({leave_by_ ? "left" : farewell.reason(), farewell.text()}, now);
}

void Session::on_snapshot(std::string_view message, TimePoint now) {
    thread_local pb::Snapshot snapshot;
    const auto tell_watcher = [this](const Playback::Newest& newest) {
        if (watcher_ != nullptr) watcher_->on_view(state_, newest);
    };
    if (!parse_message(message, snapshot) || snapshot.tick() == 0) return;
    if (!playback_ || !is_playback_current_ || !playback_->receive(snapshot, now, tell_watcher)) {
        // After this many, the notice that describes the match must have been lost. Reconnecting makes the
        // server resend it.
        constexpr int most_undecoded = 5 * ticks_per_second;
        if (++undecoded_in_a_row_ == most_undecoded) link_.hang_up(now);
        return;
    }
    undecoded_in_a_row_ = 0;
    ++snapshots_decoded_;
    next_send_at_ +=
        timing_.adjust(snapshot.applied_input(), snapshot.input_early_ms() * 1ms, inputs_.number());
}

LinkQuality Session::link_quality(TimePoint now) const {
    LinkQuality quality = playback_ ? playback_->link_quality(now) : LinkQuality{};
    if (link_.connection() != nullptr) quality.round_trip = link_.connection()->round_trip();
    return quality;
}

void Session::send_input(TimePoint now) {
    const Duration period = playback_ ? tick_period : heartbeat_period;
    // Keeps the sending phase, and skips the sends that a stall missed.
    next_send_at_ += ((now - next_send_at_) / period + 1) * period;
    if (link_.connection() == nullptr) return;
    thread_local pb::InputFrame frame;
    inputs_.release_stale(now);
    inputs_.write(playback_ && is_playback_current_ ? playback_->newest_tick() : 0, frame);
    link_.send(Channel::stream, frame.SerializeAsString());
}

void Session::end(const Ending& ending, TimePoint now) {
    if (state_.ending) return;
    link_.close(ending, now);
    if (watcher_ != nullptr) watcher_->on_match_over();
    next_send_at_ = TimePoint::max();
    state_.ending = link_.ending();
    state_.is_reconnecting = false;
    ++state_.revision;
}

}  // namespace periapsis
