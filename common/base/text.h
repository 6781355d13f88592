// Text that came from a person or from the network, made safe to show, log and compare.
#pragma once

#include <string>
#include <string_view>

namespace periapsis {

constexpr int max_name_characters = 20;
constexpr int max_sentence_characters = 300;

// One line of composed UTF-8 without control, direction or invisible characters, or stray spaces, cut to
// `max_characters`. Emoji stay whole. Empty if `text` is not UTF-8.
std::string clean_text(std::string_view text, int max_characters);
// Like clean_text(), and also turns full-width and decorative letters into plain ones.
std::string clean_name(std::string_view name, int max_characters = max_name_characters);
// For an address, a code, a number or a password: undoes what chats, web pages and input methods do to text,
// such as full-width forms, decomposed accents and invisible characters. Text that is not UTF-8 is only
// trimmed.
std::string clean_pasted(std::string_view text);

// Empty if `text` is not UTF-8.
std::u32string from_utf8(std::string_view text);
std::string to_utf8(std::u32string_view characters);

// Gives the same string for names that look alike, such as "Bob" and "B0b".
std::string confusable_skeleton(std::string_view name);

// The zero-width joiner and non-joiner, and the selector that asks for an emoji's coloured form.
constexpr char32_t emoji_selector = 0xFE0F;
constexpr bool is_joiner(char32_t point) {
    return point == 0x200C || point == 0x200D || point == emoji_selector;
}

// Turns an error message into a sentence, with a capital letter and a full stop.
std::string as_sentence(std::string_view words);

// A count with its noun: "1 room", "2 rooms".
std::string counted(std::size_t count, std::string_view noun);

// clean_pasted() in one ASCII case, which is how keys, codes and game names are matched.
std::string lower_trimmed(std::string_view text);
std::string upper_trimmed(std::string_view text);

}  // namespace periapsis
