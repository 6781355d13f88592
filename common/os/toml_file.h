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

// The value under a key that is given in lower case, however the file spells it.
toml::node_view<const toml::node> value_at(const toml::table& table, std::string_view key);

}  // namespace periapsis
