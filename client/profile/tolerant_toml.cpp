#include "client/profile/tolerant_toml.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "common/base/text.h"

namespace periapsis {

void Problems::add(std::size_t line, std::string_view what) {
    all_.push_back(fmt::format("line {}: {}", line, clean_text(what, 100)));
}

toml::table parse_tolerantly(std::string_view text, Problems& problems) {
    constexpr int max_bad_lines = 20;
    std::vector<std::string> lines;
    boost::split(lines, text, boost::is_any_of("\n"));
    const auto leave_out = [&](std::size_t index) {
        // What follows a broken heading, or a second address, must not join the entry above: that could give
        // one server another's password.
        const std::string start = lower_trimmed(lines[index]);
        const bool begins_entry = start.starts_with('[') || start.starts_with("address");
        lines[index] = begins_entry ? fmt::format("[left-out-{}]", index) : "";
        problems.add(index + 1, "this line cannot be read");
    };
    // The parser does not name the line of a byte that is not UTF-8.
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!lines[index].empty() && from_utf8(lines[index]).empty()) leave_out(index);
    }
    for (int tries = 0; tries <= max_bad_lines; ++tries) {
        try {
            return toml::parse(fmt::format("{}\n", fmt::join(lines, "\n")));
        } catch (const toml::parse_error& error) {
            leave_out(std::clamp<std::size_t>(error.source().begin.line, 1, lines.size()) - 1);
        }
    }
    throw NotToml("it is not TOML in UTF-8");
}

std::string text_at(const toml::table& table, std::string_view key, Problems& problems) {
    const toml::node* node = value_at(table, key).node();
    if (node != nullptr && !node->is_string())
        problems.add(*node, fmt::format("{} is not text in quotes", key));
    return value_at(table, key).value_or("");
}

const toml::table& table_at(const toml::table& table, std::string_view key, Problems& problems) {
    static const toml::table empty;
    const toml::node* node = value_at(table, key).node();
    if (node != nullptr && !node->is_table()) problems.add(*node, fmt::format("{} is not a table", key));
    return node != nullptr && node->is_table() ? *node->as_table() : empty;
}

}  // namespace periapsis
