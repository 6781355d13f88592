// Reads a TOML file, with errors that name the file and the line.
#pragma once

#include <toml++/toml.h>

#include <filesystem>

#include "common/base/errors.h"

namespace periapsis {

constexpr std::uintmax_t max_toml_bytes = 1 << 20;

class NotToml : public UsageError {
public:
    using UsageError::UsageError;
};

// Throws a UsageError if the file cannot be read or is too large, and NotToml if it does not parse.
toml::table read_toml(const std::filesystem::path& path, std::size_t max_bytes = max_toml_bytes);

// Looks a key up whatever its letter case in the file. `key` must be in lower case.
toml::node_view<const toml::node> value_at(const toml::table& table, std::string_view key);

}  // namespace periapsis
