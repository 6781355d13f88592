#include "client/net/invite.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/errors.h"
#include "common/text.h"

namespace periapsis {
namespace {

constexpr std::string_view scheme = "periapsis://";
constexpr std::string_view code_characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
constexpr int max_pasted_characters = 1000;

// Text from a chat can carry invisible characters and full-width forms.
std::string tidied(std::string_view text) {
    return lower_trimmed(clean_text(text, max_pasted_characters));
}

}  // namespace

std::string to_string(const Invite& invite) {
    return fmt::format("{}{}/{}", scheme, to_string(invite.address), invite.code);
}

bool has_invite(std::string_view text) {
    return tidied(text).find(scheme) != std::string::npos;
}

Invite parse_invite(std::string_view text) {
    const std::string typed = tidied(text);
    const std::size_t start = typed.find(scheme);
    const std::size_t slash = start == std::string::npos ? start : typed.find('/', start + scheme.size());
    if (slash == std::string::npos) throw UsageError("an invite looks like periapsis://HOST/CODE");
    const std::string rest = upper_trimmed(typed).substr(slash + 1);
    return {parse_address(typed.substr(start + scheme.size(), slash - start - scheme.size())),
            parse_code(rest.substr(0, rest.find_first_not_of(code_characters)))};
}

bool is_code(std::string_view text) {
    // A fleet puts a server's id in front of the four.
    return text.size() >= 4 && text.size() <= 8 &&
           text.find_first_not_of(code_characters) == std::string_view::npos;
}

std::string parse_code(std::string_view text) {
    std::string code = upper_trimmed(tidied(text));
    std::erase(code, ' ');
    if (!is_code(code)) {
        throw UsageError("a room code is 4 to 8 letters and digits, such as K7XF");
    }
    return code;
}

}  // namespace periapsis
