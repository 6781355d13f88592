// Text that came from a person or from the network, made safe to show, log and compare.
#pragma once

#include <string>
#include <string_view>

namespace periapsis {

constexpr int max_name_characters = 20;
constexpr int max_sentence_characters = 300;

// One line of normalised UTF-8 without control, direction or invisible characters, or stray spaces, cut to
// `max_characters`. Empty if `text` is not UTF-8.
std::string clean_text(std::string_view text, int max_characters);

// Equal for names that a reader could take for each other.
std::string look_of(std::string_view name);

// Makes an error's words fit for a screen: a capital first, and a full stop last.
std::string as_sentence(std::string_view words);

// "1 room", "2 rooms".
std::string counted(std::size_t count, std::string_view noun);

// Keys, codes and game names are matched without regard to ASCII case or surrounding spaces.
std::string lower_trimmed(std::string_view text);
std::string upper_trimmed(std::string_view text);

}  // namespace periapsis
