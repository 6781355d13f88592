// Where settings come from: a flag beats the environment, which beats the file.
#pragma once

#include <map>
#include <optional>

#include "server/config/settings.h"

namespace periapsis {

// By the setting's key. One with no value was not given.
using Flags = std::map<std::string, std::optional<std::string>>;

// `config` is the flag that names the file. Throws a UsageError that says where a wrong value came from.
void read_settings(std::vector<Knob>& knobs, const std::optional<std::string>& config, const Flags& flags);

// Throws a UsageError for a slip that would start another server than the operator meant: a variable that is
// nearly one of ours, an empty one whose default is unsafe, or a secret that --print-config left out. Gives
// the warnings.
std::vector<std::string> check_for_slips(const std::vector<Knob>& knobs, const Flags& flags);

}  // namespace periapsis
