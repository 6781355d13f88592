// Where settings come from: a flag beats the environment, which beats the file.
#pragma once

#include <map>
#include <optional>

#include "server/config/settings.h"

namespace periapsis {

// By the setting's key. An empty one was not given.
using Flags = std::map<std::string, std::optional<std::string>>;

// `config` is the flag that names the file. Throws a UsageError that says where a wrong value came from.
void read_settings(std::vector<Knob>& knobs, const std::optional<std::string>& config, const Flags& flags);

// A sentence for each variable that looks like one of ours and is not. It is no error, since Kubernetes makes
// such names.
std::vector<std::string> stray_variables(const std::vector<Knob>& knobs);

}  // namespace periapsis
