#include "client/gui/wide_characters.h"

#include "common/base/text.h"

namespace periapsis {
namespace {

// ImGui refuses typed private-use characters, so the stand-ins come from a rarely used block, Yi. Real
// characters of that block get stand-ins too.
constexpr char32_t first_stand_in = 0xA000;
constexpr std::size_t max_stand_ins = 0x490;

// In the order of their stand-ins.
std::u32string& wide_characters() {
    static std::u32string characters;
    return characters;
}

bool is_stand_in(char32_t character) {
    return character >= first_stand_in && character < first_stand_in + max_stand_ins;
}

}  // namespace

char32_t narrowed(char32_t character) {
    if (character <= 0xFFFF && !is_stand_in(character)) return character;
    std::u32string& known = wide_characters();
    if (known.find(character) == std::u32string::npos && known.size() < max_stand_ins) known += character;
    const std::size_t index = known.find(character);
    return index == std::u32string::npos ? U'\uFFFD' : first_stand_in + static_cast<char32_t>(index);
}

std::string narrowed(std::string_view text) {
    std::u32string characters = from_utf8(text);
    for (char32_t& character : characters) character = narrowed(character);
    return to_utf8(characters);
}

std::string widened(std::string_view text) {
    std::u32string characters = from_utf8(text);
    for (char32_t& character : characters) {
        if (is_stand_in(character) && character - first_stand_in < wide_characters().size())
            character = wide_characters()[character - first_stand_in];
    }
    return to_utf8(characters);
}

}  // namespace periapsis
