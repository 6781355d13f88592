#include "client/net/lobby.h"

#include <algorithm>

namespace periapsis {
namespace {

template <typename Message = pb::Request, typename Fill>
Message make(Fill fill) {
    Message message;
    fill(message);
    return message;
}

void fill(pb::Setting& setting, const std::string& key, const std::string& value) {
    setting.set_key(key);
    setting.set_value(value);
}

template <typename List, typename Matches>
auto find_in(const List& list, Matches matches) {
    const auto found = std::find_if(list.begin(), list.end(), matches);
    return found == list.end() ? nullptr : &*found;
}

}  // namespace

pb::Request start_request() {
    return make([](pb::Request& request) { request.mutable_start(); });
}

pb::Request to_lobby_request() {
    return make([](pb::Request& request) { request.mutable_to_lobby(); });
}

pb::Request ready_request(bool ready) {
    return make([&](pb::Request& request) { request.set_set_ready(ready); });
}

pb::Request pause_request(bool paused) {
    return make([&](pb::Request& request) { request.set_set_paused(paused); });
}

pb::Request lock_request(bool locked) {
    return make([&](pb::Request& request) { request.set_set_locked(locked); });
}

pb::Request players_request(int count) {
    return make([&](pb::Request& request) { request.set_set_players(count); });
}

pb::Request remove_request(std::uint32_t member) {
    return make([&](pb::Request& request) { request.set_remove_member(member); });
}

pb::Request game_request(const std::string& game) {
    return make([&](pb::Request& request) { request.set_set_game(game); });
}

pb::Request option_request(const std::string& key, const std::string& value) {
    return make([&](pb::Request& request) { fill(*request.mutable_set_option(), key, value); });
}

pb::Request seat_request(int seat, pb::SeatUse use, const std::string& bot) {
    return make([&](pb::Request& request) {
        request.mutable_set_seat()->set_seat(seat);
        request.mutable_set_seat()->set_use(use);
        request.mutable_set_seat()->set_bot(bot);
    });
}

pb::Request seat_option_request(int seat, const std::string& key, const std::string& value) {
    return make([&](pb::Request& request) {
        request.mutable_set_seat_option()->set_seat(seat);
        fill(*request.mutable_set_seat_option()->mutable_setting(), key, value);
    });
}

pb::Request say_request(int phrase, std::uint32_t number) {
    return make([&](pb::Request& request) {
        request.mutable_say()->set_phrase(phrase);
        request.mutable_say()->set_number(number);
    });
}

pb::Request list_request(int page, const std::string& password) {
    return make([&](pb::Request& request) {
        request.mutable_list_rooms()->set_page(page);
        request.mutable_list_rooms()->set_password(password);
    });
}

pb::Enter to_create(const std::string& game, bool listed) {
    return make<pb::Enter>([&](pb::Enter& enter) {
        enter.mutable_create()->set_game(game);
        enter.mutable_create()->set_listed(listed);
    });
}

pb::Enter to_join(const std::string& code, bool watch) {
    return make<pb::Enter>([&](pb::Enter& enter) {
        enter.mutable_join()->set_code(code);
        enter.mutable_join()->set_watch(watch);
    });
}

pb::Enter to_quick_match(const std::string& game) {
    return make<pb::Enter>([&](pb::Enter& enter) { enter.set_quick(game); });
}

const pb::GameInfo* find_game(const pb::Welcome& welcome, std::string_view id) {
    return find_in(welcome.games(), [id](const pb::GameInfo& game) { return game.id() == id; });
}

const pb::Member* find_member(const pb::RoomState& room, std::uint32_t id) {
    return find_in(room.members(), [id](const pb::Member& member) { return member.id() == id; });
}

std::string value_of(const google::protobuf::RepeatedPtrField<pb::Setting>& settings, std::string_view key) {
    const pb::Setting* found =
        find_in(settings, [key](const pb::Setting& setting) { return setting.key() == key; });
    return found != nullptr ? found->value() : "";
}

std::vector<int> seats_of(const pb::RoomState& room, std::uint32_t member) {
    std::vector<int> seats;
    for (int seat = 0; seat < room.seats_size(); ++seat) {
        if (member != 0 && room.seats(seat).member() == member) seats.push_back(seat);
    }
    std::ranges::sort(seats, {}, [&room](int seat) { return room.seats(seat).player(); });
    return seats;
}

Roster roster_of(const pb::RoomState& room, std::uint32_t member) {
    Roster roster{.my_seats = seats_of(room, member)};
    for (const pb::Seat& seat : room.seats()) {
        const pb::Member* holder = find_member(room, seat.member());
        roster.seats.push_back({seat.name(), holder != nullptr, holder != nullptr && holder->away(),
                                static_cast<int>(seat.losses())});
    }
    return roster;
}

bool is_in_match(pb::Phase phase) {
    return phase == pb::PREROLL || phase == pb::PLAYING;
}

}  // namespace periapsis
