#include "server/rooms/describe.h"

#include "common/link/match_info.h"
#include "proto/lobby.pb.h"
#include "server/rooms/members.h"
#include "server/rooms/requests.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

void write(const std::pair<std::string, std::string>& setting, pb::Setting& message) {
    message.set_key(setting.first);
    message.set_value(setting.second);
}

void write(const std::vector<Choice>& choices, Repeated<pb::Choice>& messages) {
    for (const Choice& choice : choices) {
        pb::Choice& message = *messages.Add();
        message.set_value(choice.value);
        message.set_label(choice.label);
        message.set_is_advised(choice.is_advised);
    }
}

void write(const std::vector<OptionInfo>& options, Repeated<pb::Option>& messages) {
    for (const OptionInfo& option : options) {
        pb::Option& message = *messages.Add();
        message.set_key(option.key);
        message.set_label(option.label);
        message.set_people_only(option.people_only);
        message.set_is_side(option.is_side);
        write(option.choices, *message.mutable_choices());
        if (option.only_with) write(*option.only_with, *message.mutable_only_with());
    }
}

void write_people(const Room& room, pb::RoomState& state) {
    for (std::size_t number = 0; number < room.seats.size(); ++number) {
        const Seat& seat = room.seats[number];
        pb::Seat& message = *state.add_seats();
        message.set_use(static_cast<pb::SeatUse>(seat.use));
        message.set_bot(seat.bot);
        message.set_member(seat.member);
        message.set_player(seat.player);
        message.set_name(name_of(room, number));
        message.set_wins(seat.tally.wins);
        message.set_losses(seat.tally.losses);
        write_options(seat.options, *message.mutable_options());
    }
    for (const Member& member : room.members) {
        pb::Member& message = *state.add_members();
        message.set_id(member.id);
        message.set_name(member.names.front());
        message.set_ready(member.ready);
        message.set_away(member.away_since.has_value());
    }
    for (const Result& result : room.results) {
        pb::Standing& message = *state.add_standings();
        message.set_seat(result.standing.seat);
        message.set_side(result.standing.side);
        message.set_name(result.name);
        message.set_score(result.standing.score);
        message.set_won(result.standing.won);
    }
}

}  // namespace

RoomSummary summary_of(const Room& room) {
    RoomSummary summary{.code = room.code,
                        .game = room.game->info().id,
                        .phase = room.phase,
                        .owner = member_of(room, room.owner).names.front(),
                        .free_seats = free_seats(room),
                        .is_open = room.listed && !room.locked};
    for (const Member& member : room.members) {
        const int seats = std::popcount(seats_of(room, member.id));
        summary.people += std::max(1, seats);
        summary.members.push_back({member.id, member.names.front(), member.credentials.device,
                                   member.credentials.ip, seats, member.away_since.has_value(),
                                   member.credentials.token_hash});
        if (member.away_since) continue;
        summary.humans += seats;
        summary.spectators += seats == 0 ? 1 : 0;
    }
    for (const Seat& seat : room.seats) {
        const bool is_filled = seat.use == Seat::Use::bot || (room.match && seat.is_in_match);
        summary.bots += seat.member == 0 && is_filled ? 1 : 0;
    }
    return summary;
}

void write_options(const Options& options, Repeated<pb::Setting>& messages) {
    for (const auto& setting : options) write(setting, *messages.Add());
}

pb::Notice welcome_notice(const Catalog& catalog, const std::string& public_address, bool has_advisor) {
    pb::Notice notice;
    pb::Welcome& welcome = *notice.mutable_welcome();
    welcome.set_public_address(public_address);
    for (const std::string_view phrase : phrases) welcome.add_phrases(std::string(phrase));
    for (const auto& game : catalog) {
        const GameInfo& info = game->info();
        pb::GameInfo& message = *welcome.add_games();
        message.set_id(info.id);
        message.set_title(info.title);
        message.set_min_seats(info.min_seats);
        message.set_max_seats(info.max_seats);
        write(info.options, *message.mutable_options());
        for (pb::Option& option : *message.mutable_options()) {
            for (pb::Choice& choice : *option.mutable_choices())
                choice.set_is_unavailable(choice.is_advised() && !has_advisor);
        }
        write(info.seat_options, *message.mutable_seat_options());
        write(info.bots, *message.mutable_bots());
    }
    return notice;
}

pb::Notice room_notice(const Room& room, TimePoint now) {
    pb::Notice notice;
    pb::RoomState& state = *notice.mutable_room();
    state.set_code(room.code);
    state.set_game(room.game->info().id);
    state.set_phase(static_cast<pb::Phase>(room.phase));
    state.set_owner(room.owner);
    state.set_listed(room.listed);
    state.set_locked(room.locked);
    state.set_paused(room.paused);
    state.set_people_wins(room.people_wins);
    state.set_bot_wins(room.bot_wins);
    write_options(room.options, *state.mutable_options());
    write_people(room, state);

    const auto set_wait = [&state](Duration wait) {
        state.set_next_phase_ms(static_cast<std::uint32_t>(std::max(wait, Duration::zero()) / 1ms));
    };
    if (room.next_phase_at) set_wait(*room.next_phase_at - now);
    if (room.phase == Phase::preroll) set_wait((room.preroll_ends - room.tick) * tick_period);
    return notice;
}

pb::Notice match_notice(const Room& room) {
    const GameInfo& info = room.game->info();
    pb::Notice notice;
    write_match_info(
        {room.match_number, info.id, info.schema, shared_dials(*room.game), room.track.value_or(0)},
        *notice.mutable_match());
    return notice;
}

pb::Notice advice_notice(const AdviceTally& tally) {
    pb::Notice notice;
    pb::AdviceTally& message = *notice.mutable_advice();
    message.set_requests(tally.requests);
    message.set_accepted(tally.accepted);
    message.set_requests_per_s(tally.requests_per_s);
    message.set_cost_usd(static_cast<double>(tally.cost_nanodollars) / 1e9);
    message.set_is_estimate(tally.is_estimate);
    message.set_latest(tally.latest);
    message.set_trouble(tally.trouble);
    return notice;
}

pb::Notice news_notice(const News& news) {
    pb::Notice notice;
    pb::News& message = *notice.mutable_news();
    message.set_kind(static_cast<pb::News::Kind>(news.kind));
    message.set_member(news.member);
    message.set_name(news.name);
    message.set_phrase(news.phrase);
    return notice;
}

pb::Notice list_notice(std::span<const RoomSummary> rooms, int page, int pages) {
    pb::Notice notice;
    pb::RoomList& list = *notice.mutable_room_list();
    list.set_page(page);
    list.set_pages(pages);
    for (const RoomSummary& room : rooms) {
        pb::RoomList::Entry& entry = *list.add_rooms();
        entry.set_code(room.code);
        entry.set_game(room.game);
        entry.set_phase(static_cast<pb::Phase>(room.phase));
        entry.set_owner(room.owner);
        entry.set_humans(room.humans);
        entry.set_bots(room.bots);
        entry.set_free_seats(room.free_seats);
    }
    return notice;
}

}  // namespace periapsis
