// The secret that opens the admin port's private pages. It is a file, so whoever can read the state folder
// has it.
#pragma once

#include <filesystem>
#include <string>

namespace periapsis {

constexpr const char* admin_token_file = "admin-token";

// Throws if the file cannot be read, or holds nothing that could be a token.
std::string read_admin_token(const std::filesystem::path& state_dir);
// Reads the token, and first makes one if there is none.
std::string load_admin_token(const std::filesystem::path& state_dir);

}  // namespace periapsis
