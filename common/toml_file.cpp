#include "common/toml_file.h"

#include <fmt/core.h>

#include "common/errors.h"
#include "common/files.h"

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

}  // namespace periapsis
