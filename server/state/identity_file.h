// The server's identity key, in its state folder. Players pin it, so it is never replaced unasked.
#pragma once

#include <filesystem>

#include "common/link/keys.h"

namespace periapsis {

constexpr const char* identity_file_name = "identity.toml";
constexpr std::string_view new_identity_advice =
    "run periapsis-server once with --new-identity, for a key that every returning player will be asked to "
    "accept";

// Makes the key if there is none. Throws if it is damaged, or from a later release.
Identity load_identity(const std::filesystem::path& state_dir);
// Reads a key file that must exist.
Identity read_identity(const std::filesystem::path& path, std::string_view other_cure = "");

}  // namespace periapsis
