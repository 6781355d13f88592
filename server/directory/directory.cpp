#include "server/directory/directory.h"

#include <fmt/format.h>

#include <algorithm>

namespace periapsis {

Directory::Directory(const Limits& limits, const std::string& password, std::span<ShardQueues> queues,
                     LogWriter log, SaveRoom save)
    : admission(limits, password),
      matchmaker(limits, registry, queues.size()),
      limits_(limits),
      queues_(queues),
      log_(std::move(log)),
      log_throttle_(limits),
      save_(std::move(save)) {}

void Directory::run_once(TimePoint now) {
    for (std::size_t shard = 0; shard < queues_.size(); ++shard) read_mail(shard, now);
    while (const auto request = admission.guesses.release(now)) answer(*request, now);
    admission.guesses.forget_refilled(now);

    if (std::exchange(announced_people_, registry.people()) != registry.people())
        tell_shards(Headcount{registry.people()});
    if (const auto line = population_log_.headcount(registry, now)) log_(*line);
    if (const auto line = log_throttle_.summary(now)) log_(*line);
}

void Directory::read_mail(std::size_t shard, TimePoint now) {
    for (ToDirectory& message : queues_[shard].to_directory.take()) {
        std::visit(
            Overloaded{[&](PlaceRequest& request) {
                           request.ticket.shard = shard;
                           receive(request, now);
                       },
                       [&](Cancel& cancel) {
                           cancel.ticket.shard = shard;
                           admission.guesses.cancel(cancel.ticket);
                       },
                       [&](const RoomClosed& closed) {
                           registry.remove(closed.code, now);
                           save_(closed.code, std::nullopt);
                       },
                       [&](const Overload& overload) { on_overload(shard, overload.is_on); },
                       [&](const ReleaseReservation& release) { registry.reserve_people(-release.people); },
                       [&](const RoomSummary& summary) { on_summary(summary, shard); },
                       [&](Departure& departure) { matchmaker.on_departure(std::move(departure)); },
                       [&](const LogLine& line) { log_throttled(line, now); },
                       [&](RoomSaved& saved) { save_(saved.code, std::move(saved.bytes)); },
                       [&](RoomPreview& preview) { std::swap(registry.at(preview.code).preview, preview); },
                       [&](const MatchFinished& match) { ++matches_finished[match.game]; }},
            message);
    }
}

void Directory::receive(const PlaceRequest& request, TimePoint now) {
    try {
        admission.must_wait(request, now) ? admission.guesses.hold(request) : answer(request, now);
    } catch (const Refusal& refusal) {
        deny(request, refusal, now);
    }
}

void Directory::answer(const PlaceRequest& request, TimePoint now) {
    const bool is_answered = reply(request, now, [&]() -> std::optional<ToShard> {
        admission.check(request);
        if (forward_) return std::nullopt;
        return matchmaker.answer(request, now);
    });
    if (!is_answered) forward_(request);
}

bool Directory::reply(const PlaceRequest& request, TimePoint now,
                      const std::function<std::optional<ToShard>()>& decide) {
    try {
        const std::optional<ToShard> answer = decide();
        if (!answer) return false;
        queues_[request.ticket.shard].to_shard.send(*answer);
    } catch (const Refusal& refusal) {
        deny(request, refusal, now);
    }
    return true;
}

void Directory::deny(const PlaceRequest& request, const Refusal& refusal, TimePoint now) {
    queues_[request.ticket.shard].to_shard.send(Denial{request.ticket, refusal});
    const Reason reason = refusal.reason();
    // Every client first tries without a password, which is no guess.
    if (reason == Reason::wrong_password && request.password.empty()) return;
    if (reason == Reason::wrong_password || reason == Reason::wrong_code)
        admission.guesses.count_miss(request.ip, now);
    log_throttled({.text = fmt::format("refused {}: {}", to_string(request.ip), name_of(reason))}, now);
}

void Directory::on_summary(const RoomSummary& summary, std::size_t shard) {
    registry.update(summary, shard);
    if (const auto line = population_log_.check_for_proxy(registry, summary)) log_(*line);
    for (const Person& person : summary.members) {
        // A resume does not pass through the directory, so a member may have returned from a banned address.
        if (!person.is_away && admission.is_banned(person.device, person.ip))
            send(AdminCommand{AdminCommand::Kind::ban, summary.code, person.member});
    }
}

void Directory::on_overload(std::size_t shard, bool is_on) {
    matchmaker.set_overloaded(shard, is_on);
    const std::string which = queues_.size() > 1 ? fmt::format("shard {} is ", shard) : "";
    const char* news =
        is_on ? "overloaded: new rooms and matches are held back, so that those in play keep their pace"
              : "no longer overloaded";
    log_({.level = is_on ? LogLine::Level::warning : LogLine::Level::info, .text = which + news});
}

void Directory::log_throttled(const LogLine& line, TimePoint now) {
    if (log_throttle_.admits(line, now)) log_(line);
}

void Directory::send(const AdminCommand& command) {
    if (command.code.empty()) return tell_shards(command);
    queues_[registry.at(command.code).shard].to_shard.send(command);
}

void Directory::tell_shards(const ToShard& message) {
    for (ShardQueues& queues : queues_) queues.to_shard.send(message);
}

bool Directory::is_a_shard_backed_up() const {
    return std::ranges::any_of(queues_,
                               [](const ShardQueues& queues) { return queues.to_shard.is_backed_up(); });
}

void Directory::ask_for_preview(const std::string& code, TimePoint now) {
    if (previews_.spend({30, 1s}, now) && !is_a_shard_backed_up())
        send(AdminCommand{AdminCommand::Kind::preview, code});
}

void Directory::drain(TimePoint now) {
    if (drain_by_) return;
    drain_by_ = now + std::chrono::seconds(limits_.drain_s);
    matchmaker.stop_opening_rooms();
    send(AdminCommand{AdminCommand::Kind::drain});
    send(AdminCommand{.kind = AdminCommand::Kind::announce,
                      .text = "The server will stop when the matches in play have ended."});
}

bool Directory::has_drained(TimePoint now) {
    if (!drain_by_) return false;
    const auto is_in = [this](Phase phase) {
        return std::ranges::any_of(registry.rooms(),
                                   [phase](const auto& room) { return room.second.summary.phase == phase; });
    };
    // Time for the last match's players to see its result, and for a dashboard to see the drain.
    constexpr Duration last_wait = 3s;
    if (!is_in(Phase::preroll) && !is_in(Phase::playing)) drain_by_ = std::min(*drain_by_, now + last_wait);
    return now >= *drain_by_;
}

}  // namespace periapsis
