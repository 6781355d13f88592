// Where a user's files go, and how they are replaced. files_posix.cpp has the system calls.
#pragma once

#include <filesystem>
#include <string_view>

namespace periapsis {

// The XDG base directories.
std::filesystem::path state_home();
std::filesystem::path config_home();

// After a crash the file is either the old one or the new one, whole. Only its owner can read it.
// Makes the folder if need be.
void write_private_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace periapsis
