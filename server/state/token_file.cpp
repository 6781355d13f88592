#include "server/state/token_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.h"
#include "common/link/keys.h"
#include "common/os/files.h"

namespace periapsis {
namespace {

constexpr std::size_t min_token_bytes = 16;
constexpr std::size_t max_token_bytes = 256;

std::filesystem::path path_in(const std::filesystem::path& state_dir) {
    return state_dir / admin_token_file;
}

}  // namespace

std::string read_admin_token(const std::filesystem::path& state_dir) {
    const std::filesystem::path path = path_in(state_dir);
    std::string token = clean_text(read_file(path, 4 * max_token_bytes), max_token_bytes + 1);
    if (token.size() < min_token_bytes || token.size() > max_token_bytes ||
        !std::ranges::all_of(token, [](char byte) { return byte > ' ' && byte <= '~'; })) {
        throw std::runtime_error(
            fmt::format("{} must hold one word of {} to {} ASCII characters; delete it to get a new one",
                        path.string(), min_token_bytes, max_token_bytes));
    }
    return token;
}

std::string load_admin_token(const std::filesystem::path& state_dir) {
    if (is_absent(path_in(state_dir)))
        write_private_file(path_in(state_dir), to_hex(secret_bytes(token_bytes)) + "\n");
    try {
        return read_admin_token(state_dir);
    } catch (const UsageError& error) {
        // For the server, this is damaged state and not a wrong call.
        throw std::runtime_error(error.what());
    }
}

}  // namespace periapsis
