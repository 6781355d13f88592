// What the operator can do to a running server.
#pragma once

#include "server/admin/server_view.h"

namespace periapsis {

constexpr int max_announcement_characters = 200;

// Carries out kick, ban, unban, say, close, drain or advisor-check, and gives a sentence that says what was
// done. Throws a Refusal if the command or its argument is no good, and anything else if it was done but
// could not be saved.
std::string run_command(const ServerView& server, std::string_view command, const std::string& argument,
                        TimePoint now);

// Throws a Refusal.
const RoomRegistry::Entry& find_room(const RoomRegistry& registry, std::string_view typed_code);

}  // namespace periapsis
