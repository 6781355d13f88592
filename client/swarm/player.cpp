#include "client/swarm/player.h"

#include "client/net/lobby.h"

namespace periapsis {

Player::Player(const SwarmPlan& plan, const SocketFactory& open_socket, Tally& tally, std::uint64_t seed,
               TimePoint start)
    : plan_(plan),
      open_socket_(open_socket),
      tally_(tally),
      line_{.impairment = plan.impairment, .random = Random(seed), .wake_at = start},
      next_frame_(start) {
    reconnect();
}

void Player::reconnect() {
    const auto make_socket = [this] { return std::make_unique<ImpairedSocket>(line_, open_socket_(line_)); };
    session_.emplace(SessionConfig{plan_.address, plan_.find_server, "", make_socket}, next_frame_);
    // End any outage left from the last session, since it could outlast connect_limit.
    line_.cut_until = {};
    recovers_from_.reset();
}

void Player::take_handicap() {
    is_handicapped_ = true;
    line_.impairment.delay += plan_.handicap / 2;
}

void Player::cut_line(Duration length, TimePoint now) {
    line_.cut_until = now + length;
    recovers_from_ = line_.cut_until;
}

void Player::change_port(TimePoint now) {
    ++line_.port_changes;
    recovers_from_ = now;
}

bool Player::update(TimePoint now) {
    const bool frame_is_due = now >= next_frame_;
    if (!frame_is_due && now < line_.wake_at && now < session_->next_send_at()) return false;
    line_.wake_at = TimePoint::max();
    if (frame_is_due) {
        next_frame_ += ((now - next_frame_) / tick_period + 1) * tick_period;
        draw_frame(now);
    }

    const std::uint64_t snapshots = session_->snapshots_decoded();
    const int resumes = session_->resumes();
    const std::uint32_t last_input = session_->inputs().number();
    session_->update(now);
    tally_.measures.snapshots += session_->snapshots_decoded() - snapshots;
    tally_.resumed += session_->resumes() - resumes;
    const std::uint32_t input = session_->inputs().number();
    if (input < last_input) unseen_inputs_.clear();
    if (input != last_input) unseen_inputs_.emplace_back(input, now);
    return frame_is_due;
}

void Player::draw_frame(TimePoint now) {
    ++tally_.measures.frames;
    rounds_ended_ = 0;
    const SessionState& state = session_->state();
    if (state.room && state.room->game() != game_) {
        game_ = state.room->game();
        script_ = make_script(game_, line_.random.bits());
    }
    // What was on its way before a change of port proves nothing, so wait until that has arrived.
    const Duration in_flight = 2 * (plan_.impairment.delay + plan_.impairment.jitter + tick_period);
    if (recovers_from_ && session_->last_heard() > *recovers_from_ + in_flight) {
        tally_.measures.longest_recovery = std::max(tally_.measures.longest_recovery, now - *recovers_from_);
        recovers_from_.reset();
    }

    Playback* playback = session_->playback();
    if (!state.room || state.ending || playback == nullptr || !playback->draw(now, picture_) ||
        picture_.match->game != game_) {
        return unseen_inputs_.clear();
    }
    if (!can_read(*picture_.match))
        throw std::runtime_error("the server's " + game_ + " is from another release");
    measure(now);
    const std::vector<int> seats = seats_of(*state.room, state.member);
    if (seats.empty()) return;
    for (const Event& event : picture_.events) {
        const std::optional<int> winner = is_handicapped_ ? script_->winner_in(event) : std::nullopt;
        tally_.measures.decided_rounds += winner ? 1 : 0;
        tally_.measures.rounds_won += winner == seats.front() ? 1 : 0;
    }
    InputSender& inputs = session_->inputs();
    inputs.set(0, script_->act(picture_, seats.front()));
    if (inputs.has_command() || now < next_command_) return;
    if (auto command = script_->command(picture_, seats.front())) {
        inputs.give(0, std::move(*command));
        next_command_ = now + 1s;
    }
}

void Player::measure(TimePoint now) {
    Measures& measures = tally_.measures;
    for (const Event& event : picture_.events) rounds_ended_ += script_->ends_round(event) ? 1 : 0;
    const bool is_live = session_->state().room->phase() == pb::PLAYING && script_->is_live(picture_);
    measures.live_frames += is_live ? 1 : 0;
    measures.smooth_frames += is_live && picture_.is_smooth ? 1 : 0;

    // After a resume, the picture can still be from the old connection, with its numbers.
    if (picture_.applied_input > session_->inputs().number()) return;
    for (; !unseen_inputs_.empty() && unseen_inputs_.front().first <= picture_.applied_input;
         unseen_inputs_.pop_front()) {
        const std::size_t bucket = (now - unseen_inputs_.front().second) / Measures::delay_bucket;
        if (is_live) ++measures.input_delays[std::min(bucket, Measures::delay_buckets - 1)];
    }
}

}  // namespace periapsis
