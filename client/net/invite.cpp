#include "client/net/invite.h"

#include <fmt/format.h>

#include <optional>

#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

constexpr std::string_view scheme = "periapsis://";
constexpr std::string_view code_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

// The address and the code, as typed. Among other words, only the scheme tells an invite from any other link.
std::optional<std::pair<std::string, std::string>> split_invite(std::string_view text) {
    std::string typed = lower_trimmed(text);
    if (const std::size_t start = typed.find(scheme); start != std::string::npos)
        typed.erase(0, start + scheme.size());
    const std::size_t slash = typed.find('/');
    if (slash == std::string::npos) return std::nullopt;
    const std::string rest = upper_trimmed(typed.substr(slash + 1));
    const auto group_at = [&rest](std::size_t at) {
        return rest.substr(at, rest.find_first_not_of(code_characters, at) - at);
    };
    std::string code = group_at(0);
    // A code may be written in two equal groups. After a whole code, a space ends the invite.
    const std::size_t end = code.size();
    const bool goes_on = end < rest.size() && (rest[end] == '-' || (rest[end] == ' ' && !is_code(code)));
    if (goes_on && group_at(end + 1).size() == end) code += group_at(end + 1);
    return code.empty() ? std::nullopt : std::optional(std::pair(typed.substr(0, slash), code));
}

}  // namespace

std::string to_string(const Invite& invite) {
    return fmt::format("{}{}/{}", scheme, to_string(invite.address), invite.code);
}

bool has_invite(std::string_view text) {
    return split_invite(text).has_value();
}

Invite parse_invite(std::string_view text) {
    const auto parts = split_invite(text);
    if (!parts) throw UsageError("an invite looks like periapsis://HOST/CODE");
    return {parse_address(parts->first), parse_code(parts->second)};
}

bool is_code(std::string_view text) {
    // Public rooms have four, private ones six, and a fleet's eight.
    return text.size() >= 4 && text.size() <= 8 &&
           text.find_first_not_of(code_characters) == std::string_view::npos;
}

std::string parse_code(std::string_view text) {
    std::string code = upper_trimmed(text);
    // People group a code's characters, and copy the punctuation around it.
    std::erase_if(
        code, [](char byte) { return std::string_view(" -.,\"'`").find(byte) != std::string_view::npos; });
    if (!is_code(code)) {
        throw UsageError("a room code is 4 to 8 letters and digits, such as K7XF");
    }
    return code;
}

}  // namespace periapsis
