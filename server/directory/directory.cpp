#include "server/directory/directory.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/link/keys.h"
#include "server/directory/listing.h"

namespace periapsis {
namespace {

// From someone who has been let in already.
bool is_members(const PlaceRequest& ask) {
    return ask.kind == PlaceRequest::Kind::more_seats || ask.kind == PlaceRequest::Kind::resume;
}

}  // namespace

Refusal no_such_room(const std::string& code) {
    return {Reason::wrong_code,
            fmt::format("There is no room {} on this server. Check the code.", clean_text(code, 8))};
}

Directory::Directory(const Limits& limits, const std::string& password, std::span<ShardQueues> queues,
                     Log log, Keep keep)
    : limits_(limits),
      password_digest_(password.empty() ? "" : digest(clean_pasted(password))),
      queues_(queues),
      placement_(queues.size()),
      log_(std::move(log)),
      ration_(limits),
      keep_(std::move(keep)),
      guesses_(limits) {}

void Directory::read_mail(std::size_t shard, TimePoint now) {
    for (ToDirectory& message : queues_[shard].to_directory.take()) {
        std::visit(
            Overloaded{[&](PlaceRequest& ask) {
                           ask.ticket.shard = shard;
                           receive(ask, now);
                       },
                       [&](Cancel& withdrawal) {
                           withdrawal.ticket.shard = shard;
                           guesses_.withdraw(withdrawal.ticket);
                       },
                       [&](const Overload& overload) { note_overload(shard, overload.is_on); },
                       [&](const ReleaseReservation& settlement) { people_ -= settlement.people; },
                       [&](const RoomSummary& summary) { update(summary, shard); },
                       [&](Departed& departed) { farewells_.keep(std::move(departed)); },
                       [&](const RoomClosed& closed) { close(closed.code, now); },
                       [&](const LogLine& line) { log_within_ration(line, now); },
                       [&](RoomSaved& saved) { keep_(saved.code, std::move(saved.bytes)); },
                       [&](RoomPreview& preview) { std::swap(rooms_.at(preview.code).preview, preview); },
                       [&](const MatchFinished& match) { ++matches_finished_[match.game]; }},
            message);
    }
}

void Directory::run_once(TimePoint now) {
    for (std::size_t shard = 0; shard < queues_.size(); ++shard) read_mail(shard, now);
    while (const auto ask = guesses_.release(now)) answer(*ask, now);
    guesses_.forget_the_rested(now);

    if (std::exchange(announced_people_, people_) != people_) tell_shards(Headcount{people_});
    if (const auto line = population_log_.headcount(*this, now)) log_(*line);
    if (const auto line = ration_.reckoning(now)) log_(*line);
}

void Directory::log_within_ration(const LogLine& line, TimePoint now) {
    if (ration_.admits(line, now)) log_(line);
}

void Directory::give(const AdminCommand& order) {
    if (order.code.empty()) return tell_shards(order);
    queues_[rooms_.at(order.code).shard].to_shard.send(order);
}

void Directory::tell_shards(const ToShard& message) {
    for (ShardQueues& queues : queues_) queues.to_shard.send(message);
}

bool Directory::is_a_shard_backed_up() const {
    return std::ranges::any_of(queues_,
                               [](const ShardQueues& queues) { return queues.to_shard.is_backed_up(); });
}

void Directory::note_overload(std::size_t shard, bool is_on) {
    placement_.set_overloaded(shard, is_on);
    const std::string which = queues_.size() > 1 ? fmt::format("shard {} is ", shard) : "";
    log_(
        {.level = is_on ? LogLine::Level::warning : LogLine::Level::info,
         .text =
             which +
             (is_on ? "overloaded: new rooms and matches are held back, so that those in play keep their pace"
                    : "no longer overloaded")});
}

void Directory::receive(PlaceRequest& ask, TimePoint now) {
    const bool could_be_a_guess =
        ask.kind == PlaceRequest::Kind::join || (!password_digest_.empty() && !is_members(ask));
    if (const Duration wait = could_be_a_guess ? guesses_.locked_out_for(ask.ip, now) : 0s; wait > 0s) {
        const auto minutes = std::chrono::ceil<std::chrono::minutes>(wait).count();
        reply(ask, now, [minutes]() -> ToShard {
            throw Refusal(
                Reason::not_allowed,
                fmt::format(
                    "Too many wrong codes or passwords have come from your address today. Try again in {}.",
                    counted(minutes, "minute")));
        });
        return;
    }
    if (could_be_a_guess && guesses_.must_wait(ask.ip, now)) return guesses_.hold(std::move(ask));
    answer(ask, now);
}

void Directory::answer(const PlaceRequest& ask, TimePoint now) {
    const bool is_answered = reply(ask, now, [&]() -> std::optional<ToShard> {
        if (!is_members(ask)) require_welcome(ask);
        if (forward_) return std::nullopt;
        if (ask.kind == PlaceRequest::Kind::resume) return find_seat(ask);
        if (ask.kind == PlaceRequest::Kind::new_password) return Placed{ask.ticket, ask.code};
        return ask.kind == PlaceRequest::Kind::list ? page_of(open_rooms(), ask) : place(ask, now);
    });
    if (!is_answered) forward_(ask);
}

void Directory::require_welcome(const PlaceRequest& ask) const {
    require(!is_banned(ask.device, ask.ip), Reason::banned, "You are banned from this server.");
    // Comparing digests takes a time that says nothing about the password.
    require(password_digest_.empty() || digest(clean_pasted(ask.password)) == password_digest_,
            Reason::wrong_password,
            ask.kind == PlaceRequest::Kind::new_password
                ? "The server has a new password. With it, you keep your seat."
            : ask.password.empty() ? "This server needs a password."
                                   : "That is not the server's password.");
}

bool Directory::reply(const PlaceRequest& ask, TimePoint now,
                      const std::function<std::optional<ToShard>()>& decide) {
    std::optional<ToShard> answer;
    try {
        answer = decide();
    } catch (const Refusal& refusal) {
        const bool gave_wrong_password = refusal.reason() == Reason::wrong_password && !ask.password.empty();
        if (gave_wrong_password || refusal.reason() == Reason::wrong_code) guesses_.count_miss(ask.ip, now);
        if (refusal.reason() != Reason::wrong_password || gave_wrong_password)
            log_within_ration(
                {.text = fmt::format("refused {}: {}", to_string(ask.ip), name_of(refusal.reason()))}, now);
        answer = Denial{ask.ticket, refusal.reason(), refusal.what()};
    }
    if (answer) queues_[ask.ticket.shard].to_shard.send(*answer);
    return answer.has_value();
}

Redirect Directory::refer(const PlaceRequest& ask, std::size_t shard) const {
    const auto port = [this](std::size_t of) {
        return fleet_slot_.ports.empty() ? static_cast<int>(of) : fleet_slot_.ports.at(of);
    };
    return {ask.ticket, port(shard) - port(ask.ticket.shard)};
}

// Only a member's token is told where the room is, so this is no way to try codes or to pass the password.
ToShard Directory::find_seat(const PlaceRequest& ask) const {
    const auto room = rooms_.find(ask.code);
    if (room == rooms_.end() || room->second.shard == ask.ticket.shard ||
        std::ranges::count(room->second.summary.members, ask.token_hash, &Person::token_hash) == 0)
        return farewells_.answer(ask);
    return refer(ask, room->second.shard);
}

ToShard Directory::place(const PlaceRequest& ask, TimePoint now) {
    require(people_ + ask.people <= limits_.max_players, Reason::server_full,
            "The server is full. Try again in a while.");
    Placed grant{.ticket = ask.ticket, .code = ask.code, .people = ask.people};
    if (ask.kind == PlaceRequest::Kind::join && !rooms_.contains(ask.code)) throw no_such_room(ask.code);
    RoomSummary* shared = ask.kind == PlaceRequest::Kind::quick ? best_for_quick_match(ask) : nullptr;
    if (shared != nullptr || ask.kind == PlaceRequest::Kind::join) {
        const std::size_t shard = rooms_.at(shared != nullptr ? shared->code : ask.code).shard;
        if (shard != ask.ticket.shard) return refer(ask, shard);
    }
    if (shared != nullptr) {
        // Until the room's own word comes, so that a rush of players is not all sent to one seat.
        --shared->free_seats;
        grant.code = shared->code;
    } else if (ask.kind == PlaceRequest::Kind::quick || ask.kind == PlaceRequest::Kind::create) {
        require_space_for_room(ask);
        if (const std::size_t shard = placement_.choose(ask, now); shard != ask.ticket.shard)
            return refer(ask, shard);
        grant.code = open_room(ask, now);
        grant.is_new_room = true;
    }
    people_ += ask.people;
    return grant;
}

void Directory::require_space_for_room(const PlaceRequest& ask) const {
    require(!is_draining(), Reason::draining,
            "The server is about to stop, and opens no new room. Try again soon.");
    require(!awaits_fleet_slot_, Reason::unavailable, "The server is still starting. Try again in a moment.");
    require(std::ssize(rooms_) < std::min(limits_.max_rooms, fleet_slot_.max_rooms), Reason::server_full,
            "The server has as many rooms as it can hold. Join one, or try again in a while.");
    const auto from_there = [&] {
        return std::ranges::count_if(rooms_,
                                     [&ask](const auto& room) { return room.second.creator == ask.ip; });
    };
    require(is_loopback(ask.ip) || from_there() < limits_.max_rooms_per_address, Reason::too_many_rooms,
            "Too many rooms are open from your address. Join one of them, or close one.");
}

std::string Directory::open_room(const PlaceRequest& ask, TimePoint now) {
    // A fleet's prefix leaves room for four characters only.
    const bool is_long = ask.is_private && fleet_slot_.code_prefix.empty();
    std::string code = codes_.take(now, fleet_slot_.code_prefix, is_long ? private_code_length : code_length);
    const bool is_quick = ask.kind == PlaceRequest::Kind::quick;
    rooms_[code] = {
        {.code = code, .game = ask.game, .humans = 1, .free_seats = ask.seats - 1, .is_open = is_quick},
        ask.ip,
        ask.ticket.shard};
    placement_.count_rooms(ask.ticket.shard, 1);
    return code;
}

RoomSummary* Directory::best_for_quick_match(const PlaceRequest& ask) {
    constexpr std::size_t max_tries = 3;
    if (ask.avoid.size() >= max_tries) return nullptr;
    RoomSummary* best = nullptr;
    for (auto& [code, entry] : rooms_) {
        RoomSummary& room = entry.summary;
        const bool suits = suits_quick_match(room, ask.game) && std::ranges::count(ask.avoid, code) == 0 &&
                           (!ask.was_redirected || entry.shard == ask.ticket.shard);
        if (suits && (best == nullptr || is_more_inviting(&room, best))) best = &room;
    }
    return best;
}

std::vector<const RoomSummary*> Directory::open_rooms() const {
    std::vector<const RoomSummary*> open;
    for (const auto& [code, entry] : rooms_) {
        if (entry.summary.is_open && entry.summary.people > 0) open.push_back(&entry.summary);
    }
    std::ranges::sort(open, is_more_inviting);
    return open;
}

void Directory::update(const RoomSummary& summary, std::size_t shard) {
    // A room that a restart brought back is new here.
    codes_.reserve(summary.code);
    const auto [entry, is_new] = rooms_.try_emplace(summary.code, Entry{.shard = shard});
    if (is_new) placement_.count_rooms(shard, 1);
    RoomSummary& known = entry->second.summary;
    people_ += summary.people - known.people;
    known = summary;
    if (const auto line = population_log_.check_for_proxy(*this, summary)) log_(*line);
    for (const Person& person : summary.members) {
        // After a restart, the room counts against the first to return.
        if (entry->second.creator == 0) entry->second.creator = person.ip;
        // A resume does not pass through here, so someone may have returned from a banned address.
        if (!person.is_away && is_banned(person.device, person.ip))
            give(AdminCommand{AdminCommand::Kind::ban, summary.code, person.member});
    }
}

void Directory::close(const std::string& code, TimePoint now) {
    people_ -= rooms_.at(code).summary.people;
    placement_.count_rooms(rooms_.at(code).shard, -1);
    rooms_.erase(code);
    codes_.release(code, now);
    keep_(code, std::nullopt);
}

bool Directory::is_banned(const std::string& device, Ip ip) const {
    return std::ranges::any_of(bans_, [&](const Ban& ban) { return ban.covers(device, ip); });
}

RoomSummary Directory::total() const {
    RoomSummary total;
    for (const auto& [code, entry] : rooms_) {
        // Its opener is not in it yet.
        if (entry.summary.people == 0) continue;
        total.humans += entry.summary.humans;
        total.bots += entry.summary.bots;
        total.spectators += entry.summary.spectators;
        total.people += entry.summary.people;
    }
    return total;
}

void Directory::ask_for_preview(const std::string& code, TimePoint now) {
    if (previews_.spend({30, 1s}, now) && !is_a_shard_backed_up())
        give(AdminCommand{AdminCommand::Kind::preview, code});
}

void Directory::drain(TimePoint now) {
    if (drain_by_) return;
    drain_by_ = now + std::chrono::seconds(limits_.drain_s);
    give(AdminCommand{AdminCommand::Kind::drain});
    give(AdminCommand{.kind = AdminCommand::Kind::announce,
                      .text = "The server will stop when the matches in play have ended."});
}

bool Directory::has_drained(TimePoint now) {
    if (!drain_by_) return false;
    const auto is_in = [this](Phase phase) {
        return std::ranges::any_of(rooms_,
                                   [phase](const auto& room) { return room.second.summary.phase == phase; });
    };
    // Time for the last match's players to see its result, and for a dashboard to see the drain.
    constexpr Duration last_wait = 3s;
    if (!is_in(Phase::preroll) && !is_in(Phase::playing)) drain_by_ = std::min(*drain_by_, now + last_wait);
    return now >= *drain_by_;
}

}  // namespace periapsis
