#include "server/state/identity_file.h"

#include <fmt/format.h>

#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

constexpr int identity_version = 1;

}  // namespace

Identity read_identity(const std::filesystem::path& path, std::string_view other_cure) {
    const auto damaged = [&] {
        return std::runtime_error(fmt::format("the identity key {} is damaged; restore it from a backup{}",
                                              path.string(), other_cure));
    };
    toml::table file;
    try {
        file = read_toml(path);
    } catch (const NotToml&) {
        // The parser's error message could quote the secret, so it is not passed on.
        throw damaged();
    } catch (const UsageError& unreadable) {
        throw std::runtime_error(unreadable.what());
    }
    const int version = value_at(file, "version").value_or(0);
    if (version > identity_version) {
        throw std::runtime_error(fmt::format(
            "the identity key {} is from a later release; run that one, or restore a backup", path.string()));
    }
    const auto identity =
        Identity::from_secret(from_hex(lower_trimmed(value_at(file, "secret_key").value_or(""))));
    if (version != identity_version || !identity) throw damaged();
    return *identity;
}

Identity load_identity(const std::filesystem::path& state_dir) {
    const std::filesystem::path path = state_dir / identity_file_name;
    if (is_absent(path)) {
        write_private_file(path, fmt::format("# This server's identity. Keep it secret, and keep a backup.\n"
                                             "version = {}\nsecret_key = \"{}\"\n",
                                             identity_version, to_hex(Identity::generate().secret())));
    }
    sync_folder(state_dir);
    return read_identity(path, fmt::format(", or move it away and {}", new_identity_advice));
}

}  // namespace periapsis
