// Reads a TOML file that a player may have edited. An error loses only the line or the value that it is in.
#pragma once

#include <string>
#include <vector>

#include "common/os/toml_file.h"

namespace periapsis {

// The errors found, each as a message with its line number.
class Problems {
public:
    void add(std::size_t line, std::string_view what);
    void add(const toml::node& node, std::string_view what) { add(node.source().begin.line, what); }
    const std::vector<std::string>& all() const { return all_; }

private:
    std::vector<std::string> all_;
};

// Skips the lines that do not parse. Throws a NotToml if there are too many.
toml::table parse_tolerantly(std::string_view text, Problems& problems);

// Each returns the key's value, or an empty one. A value of the wrong type is added to `problems`.
std::string text_at(const toml::table& table, std::string_view key, Problems& problems);
const toml::table& table_at(const toml::table& table, std::string_view key, Problems& problems);

}  // namespace periapsis
