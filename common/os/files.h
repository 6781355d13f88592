// The user's folders, and safe reading and replacing of files. The system calls are in files_posix.cpp and
// files_windows.cpp.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "common/base/errors.h"

namespace periapsis {

std::filesystem::path home_folder();
// The XDG base directories, or the system's own equivalents.
std::filesystem::path state_home();
std::filesystem::path config_home();
std::filesystem::path data_home();

// On Windows, a path that is made straight from a std::string garbles all but ASCII.
inline std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

// True only if nothing is at the path. An unreadable file or a dangling link is not absent.
bool is_absent(const std::filesystem::path& path);
// Where a chain of symbolic links ends, whether or not a file is there yet.
std::filesystem::path follow_links(std::filesystem::path path);
// The one rule for a path that a person typed: "~" is the home folder, and a relative path starts from
// `base`. Throws a UsageError for one that only a shell could have understood.
std::filesystem::path parse_path(std::string_view text, const std::filesystem::path& base = {});

// The file could not be opened or read. Its contents may still be valid.
class UnreadableFile : public UsageError {
public:
    using UsageError::UsageError;
};

// Text to append to a permission error: who owns the path, and how to fix that. Empty on Windows.
std::string ownership_advice(const std::filesystem::path& path);

// Throws an UnreadableFile, or a UsageError if it is too large. Both name the file.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Creates the folder if needed. Throws a std::system_error that names it, if the user cannot write there.
void make_writable_folder(const std::filesystem::path& path);
// Flushes the folder's renames and removals to disk, so that they survive a power cut. Not on Windows.
void sync_folder(const std::filesystem::path& path);
// Holds a lock on an existing file or folder until the result is dropped or the process dies. Null if another
// holds it.
std::shared_ptr<void> try_lock(const std::filesystem::path& path);

// After a crash the file is either the old one or the new one, whole. Only its owner can read it.
// Makes the folder if need be, and writes through a symbolic link.
void write_private_file(const std::filesystem::path& file_or_link, std::string_view contents);

}  // namespace periapsis
