// Builds lobby requests, and reads a room's state.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/replay/format.h"
#include "proto/lobby.pb.h"

namespace periapsis {

pb::Request start_request();
pb::Request to_lobby_request();
pb::Request ready_request(bool ready);
pb::Request pause_request(bool paused);
pb::Request lock_request(bool locked);
pb::Request players_request(int count);
pb::Request remove_request(std::uint32_t member);
pb::Request game_request(const std::string& game);
pb::Request option_request(const std::string& key, const std::string& value);
pb::Request seat_request(int seat, pb::SeatUse use, const std::string& bot = "");
pb::Request seat_option_request(int seat, const std::string& key, const std::string& value);
pb::Request say_request(int phrase, std::uint32_t number);
pb::Request list_request(int page, const std::string& password = "");

pb::Enter to_create(const std::string& game, bool listed = false);
pb::Enter to_join(const std::string& code, bool watch = false);
pb::Enter to_quick_match(const std::string& game);

// Null if the server has no such game.
const pb::GameInfo* find_game(const pb::Welcome& welcome, std::string_view id);
const pb::Member* find_member(const pb::RoomState& room, std::uint32_t id);
// Empty if there is no such key.
std::string value_of(const google::protobuf::RepeatedPtrField<pb::Setting>& settings, std::string_view key);
// The seat of each person at the member's computer, in their order.
std::vector<int> seats_of(const pb::RoomState& room, std::uint32_t member);
Roster roster_of(const pb::RoomState& room, std::uint32_t member);
bool is_in_match(pb::Phase phase);

}  // namespace periapsis
