#include "common/toml_file.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "common/errors.h"

namespace periapsis {

toml::table read_toml(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text(max_toml_bytes + 1, '\0');
    if (file) file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad()) {
        throw UsageError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    }
    text.resize(file.gcount());
    if (text.size() > max_toml_bytes) throw UsageError(fmt::format("{} is larger than 1 MiB", path.string()));

    try {
        return toml::parse(text, path.string());
    } catch (const toml::parse_error& error) {
        throw NotToml(fmt::format("{}:{}: not TOML in UTF-8: {}", path.string(), error.source().begin.line,
                                  error.description()));
    }
}

}  // namespace periapsis
