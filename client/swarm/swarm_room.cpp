#include "client/swarm/swarm_room.h"

#include <algorithm>
#include <utility>

#include "client/net/lobby.h"
#include "common/base/errors.h"

namespace periapsis {
namespace {

bool has_option(const pb::GameInfo* game, const std::string& key) {
    return game != nullptr && std::any_of(game->options().begin(), game->options().end(),
                                          [&key](const pb::Option& option) { return option.key() == key; });
}

}  // namespace

SwarmRoom::SwarmRoom(const SwarmPlan& plan, int number, const SocketFactory& open_socket, Tally& tally,
                     TimePoint now)
    : plan_(plan), tally_(tally), game_(plan.games[number % plan.games.size()]), members_(plan.players) {
    for (int index = 0; index < plan.players; ++index) {
        // Real clients are not in step, so they are spread over the tick.
        const int serial = number * plan.players + index;
        const TimePoint start = now + tick_period * (serial * 7 % 16) / 16;
        members_[index].player =
            std::make_unique<Player>(plan, open_socket, tally, plan.seed << 20 | serial, start);
    }
    if (plan.handicap > 0s) members_.back().player->take_handicap();
}

bool SwarmRoom::is_settled() const {
    return std::ranges::all_of(members_, [](const Member& member) {
        return member.was_seated || member.state == Member::State::failed;
    });
}

bool SwarmRoom::is_cut_off() const {
    return std::ranges::all_of(
        members_, [](const Member& member) { return member.player->session().state().is_reconnecting; });
}

void SwarmRoom::update(TimePoint now) {
    for (Member& member : members_) {
        if (member.state == Member::State::failed || !member.player->update(now) || is_leaving_) continue;
        poll(member, now);
        if (member.player->rounds_ended() > 0 && counts_rounds(member))
            tally_.measures.rounds += member.player->rounds_ended();
    }
}

// One player counts the room's rounds and matches.
bool SwarmRoom::counts_rounds(const Member& member) const {
    const SessionState& state = member.player->session().state();
    return state.room && state.room->owner() == state.member;
}

void SwarmRoom::poll(Member& member, TimePoint now) {
    Session& session = member.player->session();
    const SessionState& state = session.state();
    for (const pb::Notice& notice : session.take_notices()) {
        // A match that a busy server would not start is asked for again, now and then.
        if (state.room && notice.refusal().reason() == name_of(Reason::overloaded))
            member.retries_at = now + 2s;
        if (notice.has_room_list()) read_list(notice.room_list());
        if (!notice.has_refusal() || state.room) continue;
        if (notice.refusal().reason() == name_of(Reason::bad_request))
            throw UsageError(notice.refusal().text());
        return on_failure(member, {notice.refusal().reason(), notice.refusal().text()});
    }
    if (state.ending) return on_failure(member, Ending(*state.ending));
    if (member.state == Member::State::connecting && state.welcome) ask_to_enter(member, now);
    if (!state.room) return;

    if (now >= member.retries_at)
        std::tie(member.seen_revision, member.retries_at) = std::pair(0, TimePoint::max());
    if (std::exchange(member.seen_revision, state.revision) != state.revision &&
        member.retries_at == TimePoint::max())
        follow_room(member);
    if (plan_.churn && is_settled() && churn(*member.player, now)) ++tally_.churn_actions;
}

void SwarmRoom::read_list(const pb::RoomList& list) {
    is_listed_ = is_listed_ || std::any_of(list.rooms().begin(), list.rooms().end(),
                                           [this](const auto& room) { return room.code() == code_; });
    next_page_ = list.page() + 1 < list.pages() ? static_cast<int>(list.page()) + 1 : 0;
}

void SwarmRoom::look_for_room(Member& member, TimePoint now) {
    constexpr Duration page_period = 100ms;
    constexpr Duration search_limit = 30s;
    if (!search_began_) search_began_ = now;
    if (now - *search_began_ >= search_limit)
        return on_failure(member, {"not_listed", "A room never showed in the public list."});
    if (now < next_page_at_) return;
    next_page_at_ = now + page_period + member.player->session().link_quality(now).round_trip;
    member.player->session().request(list_request(next_page_, plan_.password));
}

void SwarmRoom::ask_to_enter(Member& member, TimePoint now) {
    if (failure_) return on_failure(member, *failure_);
    if (code_.empty() && creator_ != nullptr) return;
    if (plan_.is_public && !code_.empty() && !is_listed_) return look_for_room(member, now);
    Session& session = member.player->session();
    pb::Enter enter = code_.empty() ? creation(*session.state().welcome) : to_join(code_);
    if (code_.empty()) creator_ = &member;
    enter.set_name(plan_.name);
    enter.set_password(plan_.password);
    session.enter(std::move(enter));
    member.state = Member::State::asked;
}

pb::Enter SwarmRoom::creation(const pb::Welcome& welcome) const {
    pb::Enter enter = to_create(game_, plan_.is_public);
    for (const auto& option : plan_.options) {
        const auto takes_it = [&](const std::string& game) {
            return has_option(find_game(welcome, game), option.first);
        };
        // A key that no game has goes to the server all the same, whose refusal lists the right ones.
        if (!takes_it(game_) && std::ranges::any_of(plan_.games, takes_it)) continue;
        pb::Setting& setting = *enter.mutable_create()->add_options();
        setting.set_key(option.first);
        setting.set_value(option.second);
    }
    return enter;
}

void SwarmRoom::on_failure(Member& member, const Ending& ending) {
    const bool was_creating = creator_ == &member;
    if (was_creating) creator_ = nullptr;
    if (plan_.churn && member.was_seated && is_caused_by_churn(ending.reason)) {
        const bool room_is_gone = ending.reason == name_of(Reason::wrong_code);
        // Someone else may have made a new room since it asked.
        const auto is_inside = [](const Member& other) { return other.state == Member::State::seated; };
        if (room_is_gone && std::ranges::none_of(members_, is_inside)) code_.clear();
        member.player->reconnect();
        member = {.player = std::move(member.player), .was_seated = true};
        return;
    }
    if (was_creating) failure_ = ending;
    ++(member.was_seated ? tally_.dropped : tally_.refused);
    if (tally_.trouble.empty()) tally_.trouble = ending.text;
    member.state = Member::State::failed;
    member.player->reconnect();
    // Make the others look at the room again, since the owner may have been waiting for this player.
    for (Member& other : members_) other.seen_revision = 0;
}

void SwarmRoom::follow_room(Member& member) {
    Session& session = member.player->session();
    const SessionState& state = session.state();
    const pb::RoomState& room = *state.room;
    const Script* script = member.player->script();
    if (script == nullptr) {
        member.seen_revision = 0;
        return;
    }

    if (member.state != Member::State::seated) {
        member.state = Member::State::seated;
        if (!std::exchange(member.was_seated, true)) ++tally_.seated;
        for (const int seat : seats_of(room, state.member)) {
            for (const auto& [key, value] : script->seat_options(seat))
                session.request(seat_option_request(seat, key, value));
        }
        if (creator_ == &member) {
            code_ = room.code();
            creator_ = nullptr;
            arrange_seats(session);
        }
    }

    const bool is_new_phase = std::exchange(member.seen_phase, room.phase()) != room.phase();
    if (room.owner() != state.member) return;
    if (room.phase() == pb::RESULTS && is_new_phase) ++tally_.measures.matches;
    // Under churn the lobby and the results get their share of the time, until an action starts the match.
    const auto failed = std::ranges::count(members_, Member::State::failed, &Member::state);
    const bool all_are_in = room.members_size() + failed >= plan_.players;
    if (!plan_.churn && all_are_in && (room.phase() == pb::LOBBY || room.phase() == pb::RESULTS))
        session.request(start_request());
}

void SwarmRoom::arrange_seats(Session& owner) const {
    const pb::GameInfo* game = find_game(*owner.state().welcome, game_);
    if (game == nullptr) return;
    for (int seat = std::max(plan_.players, static_cast<int>(game->min_seats()));
         seat < owner.state().room->seats_size(); ++seat) {
        owner.request(seat_request(seat, pb::SEAT_OFF));
    }
}

void SwarmRoom::leave(TimePoint now) {
    is_leaving_ = true;
    for (Member& member : members_) {
        member.player->cut_line({}, now);
        member.player->session().leave(now);
    }
}

bool SwarmRoom::has_left() const {
    return std::ranges::all_of(
        members_, [](const Member& member) { return member.player->session().state().ending.has_value(); });
}

}  // namespace periapsis
