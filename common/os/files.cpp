#include "common/os/files.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <cstring>
#include <fstream>

#include "common/base/text.h"

namespace periapsis {

bool is_absent(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::symlink_status(path, ignored).type() == std::filesystem::file_type::not_found;
}

std::filesystem::path follow_links(std::filesystem::path path) {
    constexpr int max_links = 40;
    std::error_code ignored;
    for (int links = 0; links < max_links && std::filesystem::is_symlink(path, ignored); ++links)
        path = path.parent_path() / std::filesystem::read_symlink(path);
    return path;
}

std::filesystem::path parse_path(std::string_view text, const std::filesystem::path& base) {
    const std::string typed = boost::trim_copy(std::string(text));
    if (typed.empty()) throw UsageError("names no file or folder");
    if (typed == "~" || typed.starts_with("~/"))
        return home_folder() / path_from_utf8("." + typed.substr(1)).lexically_normal();
    if (typed.find_first_of("~$%\"'") == 0) {
        throw UsageError(fmt::format(
            "{} starts with {}, which means nothing here; give the full path, or start it with ~/",
            clean_text(typed, 80), typed.front()));
    }
    return base / path_from_utf8(typed);
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(max_bytes + 1, '\0');
    if (file) file.read(bytes.data(), std::ssize(bytes));
    if (!file.is_open() || file.bad()) {
        const int error = errno;
        throw UnreadableFile(fmt::format("cannot read {}: {}{}", path.string(), std::strerror(error),
                                         error == EACCES ? ownership_advice(path) : ""));
    }
    bytes.resize(file.gcount());
    if (bytes.size() > max_bytes) {
        throw UsageError(fmt::format("{} is larger than {} KiB", path.string(), max_bytes / 1024));
    }
    return bytes;
}

}  // namespace periapsis
