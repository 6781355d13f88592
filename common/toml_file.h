// Reads a TOML file, with errors that name the file and the line.
#pragma once

#include <toml++/toml.h>

#include <filesystem>

namespace periapsis {

constexpr std::uintmax_t max_toml_bytes = 1 << 20;

// Throws a UsageError if the file is missing, too large or not TOML.
toml::table read_toml(const std::filesystem::path& path);

}  // namespace periapsis
