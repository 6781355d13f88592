// What the client needs of the operating system. platform_linux.cpp has it for Linux.
#pragma once

#include <filesystem>
#include <memory>

namespace periapsis {

// Throws if no window can be opened, where SFML would abort.
void require_display();

std::filesystem::path own_folder();

}  // namespace periapsis
