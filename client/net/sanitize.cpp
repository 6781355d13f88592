#include "client/net/sanitize.h"

#include <algorithm>

#include "client/net/invite.h"
#include "common/base/input.h"
#include "common/base/text.h"
#include "common/link/limits.h"

namespace periapsis {
namespace {

// Enough for a label, a phrase, or a name with its distinguishing number.
constexpr int max_label_characters = 40;
constexpr int max_entries = 128;
constexpr int max_options = 16;
constexpr std::uint32_t max_count = 1'000'000;

void clean(std::string* text, int most = max_label_characters) {
    *text = clean_text(*text, most);
}

template <typename List>
List& cut(List* list, int most) {
    if (list->size() > most) list->DeleteSubrange(most, list->size() - most);
    return *list;
}

void sanitize_settings(google::protobuf::RepeatedPtrField<pb::Setting>* settings) {
    for (pb::Setting& setting : cut(settings, max_options)) clean(setting.mutable_value());
}

void sanitize_refusal(pb::Refusal& refusal) {
    clean(refusal.mutable_reason());
    clean(refusal.mutable_text(), max_sentence_characters);
}

void sanitize_choices(google::protobuf::RepeatedPtrField<pb::Choice>* choices) {
    for (pb::Choice& choice : cut(choices, max_entries)) clean(choice.mutable_label());
}

void sanitize_welcome(pb::Welcome& welcome) {
    for (std::string& phrase : cut(welcome.mutable_phrases(), max_entries)) clean(&phrase);
    for (pb::GameInfo& game : cut(welcome.mutable_games(), max_entries)) {
        clean(game.mutable_title());
        sanitize_choices(game.mutable_bots());
        for (auto* options : {game.mutable_options(), game.mutable_seat_options()}) {
            for (pb::Option& option : cut(options, max_options)) {
                clean(option.mutable_label());
                sanitize_choices(option.mutable_choices());
            }
        }
    }
}

bool sanitize_room(pb::RoomState& room) {
    for (pb::Member& member : cut(room.mutable_members(), max_entries)) clean(member.mutable_name());
    for (pb::Standing& standing : cut(room.mutable_standings(), max_seats)) clean(standing.mutable_name());
    sanitize_settings(room.mutable_options());
    for (pb::Seat& seat : *room.mutable_seats()) {
        clean(seat.mutable_name());
        sanitize_settings(seat.mutable_options());
    }
    return is_code(room.code()) && room.seats_size() <= max_seats && pb::Phase_IsValid(room.phase()) &&
           std::ranges::all_of(room.seats(), [](const pb::Seat& seat) { return seat.player() < max_seats; });
}

bool sanitize_list(pb::RoomList& list) {
    for (pb::RoomList::Entry& room : cut(list.mutable_rooms(), rooms_per_page)) {
        clean(room.mutable_owner());
        clean(room.mutable_game());
        if (!is_code(room.code())) return false;
    }
    return list.page() < max_count && list.pages() < max_count;
}

}  // namespace

bool sanitize(pb::Notice& notice) {
    if (notice.has_welcome()) sanitize_welcome(*notice.mutable_welcome());
    if (notice.has_refusal()) sanitize_refusal(*notice.mutable_refusal());
    if (notice.has_farewell()) sanitize_refusal(*notice.mutable_farewell());
    if (notice.has_news()) clean(notice.mutable_news()->mutable_name());
    if (notice.has_announcement()) clean(notice.mutable_announcement(), max_sentence_characters);
    if (notice.has_command_result())
        clean(notice.mutable_command_result()->mutable_refusal(), max_sentence_characters);
    if (notice.has_advice()) {
        clean(notice.mutable_advice()->mutable_trouble(), 80);
        clean(notice.mutable_advice()->mutable_latest(), 60);
    }
    if (notice.has_room()) return sanitize_room(*notice.mutable_room());
    return !notice.has_room_list() || sanitize_list(*notice.mutable_room_list());
}

}  // namespace periapsis
