// ImGui keeps a field's text in 16 bits a character, which would turn an emoji into U+FFFD. So while text is
// inside ImGui, each larger character is replaced by a 16-bit stand-in.
#pragma once

#include <string>
#include <string_view>

namespace periapsis {

char32_t narrowed(char32_t character);
// Both take and give UTF-8.
std::string narrowed(std::string_view text);
std::string widened(std::string_view text);

}  // namespace periapsis
