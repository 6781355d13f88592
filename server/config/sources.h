// Where settings come from: a flag beats the environment, which beats the file.
#pragma once

#include <map>
#include <optional>

#include "server/config/settings.h"

namespace periapsis {

// The flags, by the setting's key. A flag with no value was not given.
using Flags = std::map<std::string, std::optional<std::string>>;

// `config` is the flag that names the file. Throws a UsageError that says where a wrong value came from.
void read_settings(std::vector<Knob>& knobs, const std::optional<std::string>& config, const Flags& flags);

// Throws a UsageError for a mistake that would start a different server from the one intended: a misspelt
// variable, an empty one whose default is unsafe, or a secret that --print-config left out. Returns the
// warnings.
std::vector<std::string> check_for_mistakes(const std::vector<Knob>& knobs, const Flags& flags);

}  // namespace periapsis
