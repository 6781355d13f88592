#include "tests/simulation/checked_player.h"

#include "proto/checkpoint.pb.h"

namespace periapsis::simulation {

CheckedPlayer::CheckedPlayer(World& world, const Evidence& evidence, Coverage& coverage, const pb::Enter& way,
                             std::uint64_t seed)
    : world_(world),
      evidence_(evidence),
      coverage_(coverage),
      random_(seed),
      client_(world.connect(0, "", this)),
      last_command_(static_cast<Cell>(world.clients.size() * 1'000'000)) {
    client_.line.random = Random(random_.bits());
    client_.session->enter(way);
    insist(world.run_until(2s, [this] { return client_.state().room.has_value(); }), "a player gets in");
    script_ = make_script(client_.room().game(), random_.bits());
    seats_ = client_.seats();
}

void CheckedPlayer::on_view(const SessionState& /*state*/, const Playback::Newest& newest) {
    viewed_at_ = world_.now;
    if (resumes_at_view_ != client_.session->resumes()) unchecked_.clear();
    resumes_at_view_ = client_.session->resumes();
    undrawn_.insert(undrawn_.end(), newest.events.begin(), newest.events.end());
    unchecked_.insert(unchecked_.end(), newest.events.begin(), newest.events.end());
    if (newest.is_partial) return;
    const Stamp stamp = stamp_of(newest.view);
    insist(stamp.digest == digest_of(newest.view), "a client's view equals the server's");
    ++coverage_.views;
    check_events(stamp.match, newest);
}

void CheckedPlayer::check_events(Cell match, const Playback::Newest& newest) {
    const bool is_same_match = std::exchange(match_, match) == match;
    const Tick since = is_same_match ? tick_ : 0;
    const std::vector<Event>& all = evidence_.events.at(match);
    const std::span due(std::ranges::upper_bound(all, since, {}, &Event::tick),
                        std::ranges::upper_bound(all, newest.tick, {}, &Event::tick));
    auto next = due.begin();
    for (const Event& event : unchecked_) {
        next = std::find(next, due.end(), event);
        insist(next++ != due.end(), "no event comes twice, out of order or from nowhere");
    }
    // The server gives up those that are old, too many for a datagram, or from before a resume.
    const bool could_all_come = is_same_match && resumes_checked_ == resumes_at_view_ &&
                                newest.tick - since < max_baseline_age && due.size() <= 30;
    insist(!could_all_come || unchecked_.size() == due.size(), "no event is lost");
    coverage_.events += std::ssize(unchecked_);
    unchecked_.clear();
    tick_ = newest.tick;
    resumes_checked_ = resumes_at_view_;
}

void CheckedPlayer::check_drawn_events() {
    for (const Event& event : std::exchange(client_.events, {})) {
        const auto heard = std::ranges::find(undrawn_, event);
        insist(heard != undrawn_.end(), "no event is played twice");
        undrawn_.erase(undrawn_.begin(), heard + 1);
    }
}

void CheckedPlayer::expect_older_tally() {
    pb::SavedRoom saved;
    insist(saved.ParseFromString(world_.checkpoints.at(client_.code())), "a checkpoint can be read");
    older_tallies_.push_back(saved.people_wins() + saved.bot_wins());
}

void CheckedPlayer::check_seat() {
    if (const auto& ending = client_.state().ending)
        throw std::runtime_error("no seat is lost, but: " + ending->text);
    insist(client_.seats() == seats_, "a player keeps their seat");
    coverage_.resumes += resumes_ != client_.session->resumes() ? 1 : 0;
    resumes_ = client_.session->resumes();

    const std::uint32_t tally = client_.room().people_wins() + client_.room().bot_wins();
    if (tally < tally_) {
        insist(!older_tallies_.empty() && tally >= older_tallies_.front(), "no finished match is forgotten");
        older_tallies_.pop_front();
    }
    if (tally > tally_ && client_.room().owner() == client_.state().member) ++coverage_.matches;
    tally_ = tally;
}

void CheckedPlayer::give_command(int seat) {
    InputSender& inputs = client_.session->inputs();
    for (const pb::CommandResult& result : std::exchange(client_.command_results, {})) {
        insist(command_.has_value(), "a command is answered once");
        insist(result.refusal().empty() == evidence_.commands_carried_out.contains(command_.value_or(0)),
               "a command's answer is true");
        command_.reset();
        ++coverage_.commands;
    }
    if (inputs.has_command() || world_.now < next_command_) return;
    next_command_ = world_.now + 1s;
    Command command = script_->command(client_.picture, seat).value_or(Command{idle_command});
    command.arguments.push_back(command_.emplace(++last_command_));
    inputs.give(0, std::move(command));
}

void CheckedPlayer::act() {
    check_seat();
    check_drawn_events();
    coverage_.played += tick_period;
    const bool is_between_matches = client_.is_in(pb::LOBBY) || client_.is_in(pb::RESULTS);
    if (is_between_matches && client_.room().owner() == client_.state().member && world_.now >= next_start_) {
        next_start_ = world_.now + 1s;
        client_.session->request(start_request());
    }
    if (seats_.empty() || !client_.picture.match) return;
    client_.session->inputs().set(0, script_->act(client_.picture, seats_.front()));
    give_command(seats_.front());
}

bool CheckedPlayer::is_up_to_date() const {
    return world_.now - viewed_at_ < 100ms && client_.is_in(pb::PLAYING) &&
           !client_.state().is_reconnecting && !client_.session->inputs().has_command();
}

}  // namespace periapsis::simulation
