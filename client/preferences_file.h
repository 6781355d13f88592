// The [settings] and [bindings] tables of the profile.
#pragma once

#include "client/preferences.h"
#include "common/toml_file.h"

namespace periapsis {

// Throws a UsageError for a value that is no good. What is missing keeps its default.
Preferences read_preferences(const toml::table& file);
void write_preferences(const Preferences& preferences, toml::table& file);

}  // namespace periapsis
