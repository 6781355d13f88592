#include "server/rooms/checkpoint.h"

#include <set>

#include "common/base/text.h"
#include "common/link/bytes.h"
#include "proto/checkpoint.pb.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

using Settings = google::protobuf::RepeatedPtrField<pb::Setting>;

void expect(bool condition, const char* what) {
    if (!condition) throw std::runtime_error(what);
}

// An option that the checkpoint lacks keeps its default.
void restore_options(const Settings& saved, const std::vector<OptionInfo>& declared, Options& options) {
    for (const pb::Setting& setting : saved) set_option(declared, options, setting.key(), setting.value());
}

void restore_members(const pb::SavedRoom& saved, Room& room, TimePoint now) {
    for (const pb::SavedRoom::Member& from : saved.members()) {
        expect(from.id() != 0 && from.id() <= saved.last_member_id() && !from.names().empty() &&
                   std::ranges::count(room.members, from.id(), &Member::id) == 0,
               "a member has no id or name of their own");
        Member& member = room.members.emplace_back(
            Member{.id = from.id(),
                   .credentials = {from.token_hash(), from.device(), 0, from.password_proof()},
                   .away_since = now});
        for (const std::string& name : from.names()) member.names.push_back(clean_name(name));
    }
    expect(std::ranges::count(room.members, saved.owner(), &Member::id) == 1, "its owner is not in it");
    for (const pb::SavedRoom::Removal& from : saved.removals()) {
        room.removals.push_back(
            {from.device(), from.has_ip() ? std::optional(from.ip()) : std::nullopt,
             now + std::min<Duration>(std::chrono::seconds(from.seconds_left()), removal_period)});
    }
}

void restore_seats(const pb::SavedRoom& saved, Room& room) {
    const GameInfo& info = room.game->info();
    expect(saved.seats_size() <= info.max_seats, "it has too many seats");
    std::set<std::pair<MemberId, std::uint32_t>> seated;
    for (int number = 0; number < saved.seats_size(); ++number) {
        const pb::SavedRoom::Seat& from = saved.seats(number);
        const auto member = std::ranges::find(room.members, from.member(), &Member::id);
        expect(pb::SeatUse_IsValid(from.use()), "a seat has no use");
        expect(from.member() == 0 ||
                   (member != room.members.end() && from.player() < member->names.size() &&
                    from.use() != pb::SEAT_OFF && seated.emplace(from.member(), from.player()).second),
               "a seat's player is not in the room");
        Seat& seat = room.seats[number];
        seat.use = static_cast<Seat::Use>(from.use());
        seat.bot = seat.use == Seat::Use::bot ? find_bot(info, from.bot()).value : "";
        seat.member = from.member();
        seat.player = static_cast<int>(from.player());
        seat.tally = {static_cast<int>(from.wins()), static_cast<int>(from.losses())};
        seat.is_in_match = from.is_in_match();
        restore_options(from.options(), info.seat_options, seat.options);
    }
    expect(info.max_seats - std::ranges::count(room.seats, Seat::Use::off, &Seat::use) >= info.min_seats,
           "it has too few seats");
}

}  // namespace

std::string save_room(const Room& room, TimePoint now) {
    pb::SavedRoom saved;
    saved.set_code(room.code);
    saved.set_game(room.game->info().id);
    write_options(room.options, *saved.mutable_options());
    saved.set_listed(room.listed);
    saved.set_locked(room.locked);
    saved.set_paused(room.paused);
    saved.set_owner(room.owner);
    saved.set_last_member_id(room.last_member_id);
    saved.set_match_number(room.match_number);
    saved.set_people_wins(room.people_wins);
    saved.set_bot_wins(room.bot_wins);
    for (const Member& member : room.members) {
        pb::SavedRoom::Member& to = *saved.add_members();
        to.set_id(member.id);
        to.mutable_names()->Add(member.names.begin(), member.names.end());
        to.set_token_hash(member.credentials.token_hash);
        to.set_device(member.credentials.device);
        to.set_password_proof(member.credentials.password_proof);
    }
    for (const Seat& seat : room.seats) {
        pb::SavedRoom::Seat& to = *saved.add_seats();
        to.set_use(static_cast<pb::SeatUse>(seat.use));
        to.set_bot(seat.bot);
        to.set_member(seat.member);
        to.set_player(seat.player);
        to.set_wins(seat.tally.wins);
        to.set_losses(seat.tally.losses);
        to.set_is_in_match(room.match && seat.is_in_match);
        write_options(seat.options, *to.mutable_options());
    }
    for (const Removal& removal : room.removals) {
        if (removal.until <= now) continue;
        pb::SavedRoom::Removal& to = *saved.add_removals();
        to.set_device(removal.device);
        if (removal.ip) to.set_ip(*removal.ip);
        to.set_seconds_left(
            static_cast<std::uint32_t>(std::chrono::ceil<std::chrono::seconds>(removal.until - now).count()));
    }
    for (const auto& [key, values] : room.match ? room.match->save() : Checkpoint()) {
        pb::SavedRoom::Numbers& to = *saved.add_match();
        to.set_key(key);
        to.mutable_values()->Add(values.begin(), values.end());
    }
    return saved.SerializeAsString();
}

Room restore_room(std::string_view bytes, const Catalog& catalog, const Limits& limits, TimePoint now) {
    pb::SavedRoom saved;
    expect(parse_message(bytes, saved), "it does not parse");
    Room room{.code = saved.code(),
              .limits = &limits,
              .listed = saved.listed(),
              .locked = saved.locked(),
              .owner = saved.owner(),
              .last_member_id = saved.last_member_id(),
              .last_activity = now,
              .match_number = saved.match_number()};
    set_game(room, find_game(catalog, saved.game()));
    restore_options(saved.options(), room.game->info().options, room.options);
    room.people_wins = static_cast<int>(saved.people_wins());
    room.bot_wins = static_cast<int>(saved.bot_wins());
    restore_members(saved, room, now);
    restore_seats(saved, room);
    if (saved.match().empty()) return room;

    Checkpoint checkpoint;
    for (const pb::SavedRoom::Numbers& numbers : saved.match())
        checkpoint[numbers.key()] = {numbers.values().begin(), numbers.values().end()};
    expect(room.match_number > 0, "its match has no number");
    resume_match(room, checkpoint);
    room.paused = saved.paused();
    return room;
}

}  // namespace periapsis
