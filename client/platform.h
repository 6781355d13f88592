// What the client needs of the operating system. platform_linux.cpp has it for Linux.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace periapsis {

// Throws if no window can be opened, where SFML would abort.
void require_display();

std::filesystem::path own_folder();

// The small letter that this keyboard has where a QWERTY one has `letter`; the same one if that key is no
// Latin letter.
char letter_in_place_of(char letter);

// A TrueType or OpenType file, and which font in it.
using SystemFont = std::pair<std::filesystem::path, int>;
std::optional<SystemFont> system_font_for(char32_t character);

}  // namespace periapsis
