// A folder that lasts as long as one test. Its name is like a user's in any script.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "common/link/keys.h"
#include "common/os/files.h"

namespace periapsis {

class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(path_); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

    std::filesystem::path write(const std::string& name, const std::string& contents) const {
        std::ofstream(path_ / name, std::ios::binary) << contents;
        return path_ / name;
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  path_from_utf8("periapsis-тест 测试-" + to_hex(secret_bytes(8)));
};

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

// On Windows it is the folder that keeps a file private.
#ifndef _WIN32
inline bool is_private(const std::filesystem::path& path) {
    using std::filesystem::perms;
    return std::filesystem::status(path).permissions() == (perms::owner_read | perms::owner_write);
}
#endif

}  // namespace periapsis
