#include "common/os/toml_file.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/os/files.h"

namespace periapsis {

toml::table read_toml(const std::filesystem::path& path, std::size_t max_bytes) {
    const std::string text = read_file(path, max_bytes);
    try {
        return toml::parse(text, path.string());
    } catch (const toml::parse_error& error) {
        throw NotToml(fmt::format("{}:{}: not TOML in UTF-8 (text goes in quotes): {}", path.string(),
                                  error.source().begin.line, error.description()));
    }
}

toml::node_view<const toml::node> value_at(const toml::table& table, std::string_view key) {
    for (const auto& [typed, node] : table) {
        if (lower_trimmed(typed.str()) == key) return toml::node_view(node);
    }
    return {};
}

}  // namespace periapsis
