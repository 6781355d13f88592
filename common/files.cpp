#include "common/files.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>

#include "common/errors.h"

namespace periapsis {

bool is_absent(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::symlink_status(path, ignored).type() == std::filesystem::file_type::not_found;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes(max_bytes + 1, '\0');
    if (file) file.read(bytes.data(), std::ssize(bytes));
    if (!file.is_open() || file.bad()) {
        throw UsageError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
    }
    bytes.resize(file.gcount());
    if (bytes.size() > max_bytes) {
        throw UsageError(fmt::format("{} is larger than {} KiB", path.string(), max_bytes / 1024));
    }
    return bytes;
}

}  // namespace periapsis
