// periapsis://HOST[:PORT]/CODE, and room codes as people type them.
#pragma once

#include <string>
#include <string_view>

#include "common/os/address.h"

namespace periapsis {

struct Invite {
    Address address;
    std::string code;

    bool operator==(const Invite&) const = default;
};

std::string to_string(const Invite& invite);

// Whether the text holds an invite: HOST/CODE alone, or with its scheme among other words.
bool has_invite(std::string_view text);

// Whether the text is a room code in the exact form that a server sends.
bool is_code(std::string_view text);

// Both take any letter case and stray spaces, and throw a UsageError.
Invite parse_invite(std::string_view text);
std::string parse_code(std::string_view text);

}  // namespace periapsis
