// Settings and dials as a TOML file.
#pragma once

#include <string>
#include <vector>

#include "server/config/settings.h"

namespace periapsis {

// Throws a UsageError that names the file and the line.
void load_config(const std::string& path, std::vector<Knob>& knobs);

// TOML that loads again, with each value's meaning and origin. A secret that is set becomes
// `withheld_secret`.
std::string print_config(const std::vector<Knob>& knobs);

// The Levenshtein distance, for suggesting the key that someone meant.
std::size_t edit_distance(std::string_view a, std::string_view b);
std::string value_text(const Knob& knob);

}  // namespace periapsis
