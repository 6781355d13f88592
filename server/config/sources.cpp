#include "server/config/sources.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "common/text.h"
#include "server/config/config_file.h"

namespace periapsis {
namespace {

constexpr const char* config_variable = "PERIAPSIS_CONFIG";

// An empty variable counts as unset, since that is what a compose file passes for one.
std::optional<std::string> variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

}  // namespace

void read_settings(std::vector<Knob>& knobs, const std::optional<std::string>& config, const Flags& flags) {
    if (const auto path = config ? config : variable(config_variable)) load_config(*path, knobs);
    for (Knob& knob : knobs) {
        if (!knob.table.empty()) continue;
        for (const std::string& alias : knob.aliases) {
            if (const auto text = variable(alias)) set_from_text(knob, *text, alias);
        }
        if (const auto text = variable(variable_of(knob))) set_from_text(knob, *text, variable_of(knob));
        if (const auto flag = flags.find(knob.key); flag != flags.end() && flag->second)
            set_from_text(knob, *flag->second, flag_of(knob));
    }
}

std::vector<std::string> stray_variables(const std::vector<Knob>& knobs) {
    std::vector<std::string> names{config_variable};
    for (const Knob& knob : knobs) {
        if (knob.table.empty()) names.push_back(variable_of(knob));
    }
    std::vector<std::string> warnings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string name(*entry, std::string_view(*entry).find('='));
        const std::string upper = upper_trimmed(name);
        if (!upper.starts_with("PERIAPSIS_") || std::ranges::count(names, name) > 0) continue;
        const auto nearest = std::ranges::min_element(
            names, {}, [&upper](const std::string& ours) { return edit_distance(upper, ours); });
        warnings.push_back(fmt::format("the variable {} is no setting, and is ignored; the nearest is {}",
                                       clean_text(name, 60), *nearest));
    }
    return warnings;
}

}  // namespace periapsis
