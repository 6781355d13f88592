// The [settings] and [bindings] tables of the profile.
#pragma once

#include "client/profile/preferences.h"
#include "client/profile/tolerant_toml.h"

namespace periapsis {

// What is missing or no good keeps its default.
Preferences read_preferences(const toml::table& file, Slips& slips);
void write_preferences(const Preferences& preferences, toml::table& file);

}  // namespace periapsis
