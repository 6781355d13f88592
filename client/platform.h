// What the client needs of the operating system. platform_linux.cpp has it for Linux.
#pragma once

#include <filesystem>
#include <memory>

namespace periapsis {

// Throws if no window can be opened, where SFML would abort.
void require_display();

std::filesystem::path own_folder();

// Holds a lock on an existing file until the result is dropped or the process dies. Null if another holds it.
std::shared_ptr<void> try_lock(const std::filesystem::path& path);

}  // namespace periapsis
