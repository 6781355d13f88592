// What the client needs of the operating system. Each has a platform_SYSTEM.cpp.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace periapsis {

// Call before anything is printed or opened.
void prepare_process();
// Shows a fatal error in a message box, if the player has no terminal to read it in.
void show_failure(const std::string& text);

// Throws if no window can be opened, where SFML would abort.
void require_display();

std::filesystem::path own_program();

// Has this user's desktop open invites with this copy of the game. Throws if that fails.
void claim_invites();
// Returns an invite that the system has passed to the running game. Only macOS does that.
std::optional<std::string> take_opened_invite();

// The lower-case letter on the key where QWERTY has `letter`; `letter` if that key has no Latin one.
char letter_in_place_of(char letter);

// What a PC's keyboard sends for the key on which QWERTY has this small letter, or 0.
constexpr int pc_scan_code(char letter) {
    for (const auto& [row, first] :
         {std::pair<std::string_view, int>{"qwertyuiop", 16}, {"asdfghjkl", 30}, {"zxcvbnm", 44}}) {
        if (const std::size_t place = row.find(letter); place != std::string_view::npos)
            return first + static_cast<int>(place);
    }
    return 0;
}

// A TrueType or OpenType file, and which font in it.
using SystemFont = std::pair<std::filesystem::path, int>;
std::optional<SystemFont> system_font_for(char32_t character);

}  // namespace periapsis
