// Reads a TOML file that a player may have edited. A slip costs only the line or the value that it is in.
#pragma once

#include <string>
#include <vector>

#include "common/os/toml_file.h"

namespace periapsis {

// What was left out, each in words that name its line.
class Slips {
public:
    void add(std::size_t line, std::string_view what);
    void add(const toml::node& node, std::string_view what) { add(node.source().begin.line, what); }
    const std::vector<std::string>& all() const { return all_; }

private:
    std::vector<std::string> all_;
};

// Leaves out the lines that do not parse. Throws a NotToml if they are too many for slips.
toml::table parse_tolerantly(std::string_view text, Slips& slips);

// Each gives what is under the key, or else an empty one. A value of another type is a slip.
std::string text_at(const toml::table& table, std::string_view key, Slips& slips);
const toml::table& table_at(const toml::table& table, std::string_view key, Slips& slips);

}  // namespace periapsis
