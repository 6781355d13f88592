#include "server/config/sources.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/files.h"
#include "server/config/config_file.h"

namespace periapsis {
namespace {

constexpr const char* config_variable = "PERIAPSIS_CONFIG";

// Variables by their upper-case, cleaned names. It is a multimap because two spellings can clean to one name.
using Environment = std::multimap<std::string, std::string>;

// Kubernetes describes each Service in variables, and a Service called "periapsis" even gives a
// PERIAPSIS_PORT.
bool is_service_link(const std::string& name, const std::string& value) {
    const auto has = [&name](const char* part) { return name.find(part) != std::string::npos; };
    return has("_SERVICE_HOST") || has("_SERVICE_PORT") || (has("_PORT_") && (has("_TCP") || has("_UDP"))) ||
           (name.ends_with("_PORT") && (value.starts_with("tcp://") || value.starts_with("udp://")));
}

Environment read_environment() {
    constexpr int max_name_length = 100;
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view line(*entry);
        const std::size_t equals = std::min(line.find('='), line.size());
        const std::string name = upper_trimmed(clean_text(line.substr(0, equals), max_name_length));
        const std::string value(line.substr(std::min(equals + 1, line.size())));
        if (!is_service_link(name, value)) environment.emplace(name, value);
    }
    return environment;
}

bool is_empty(std::string_view value) {
    return value.find_first_not_of("\r\n") == std::string_view::npos;
}

// An empty variable counts as unset, since that is what a compose file passes for one. check_for_mistakes()
// refuses those where that is unsafe.
std::optional<std::string> variable(const Environment& environment, const std::string& name) {
    const auto [first, end] = environment.equal_range(name);
    if (first == end) return std::nullopt;
    if (std::any_of(first, end,
                    [&value = first->second](const auto& entry) { return entry.second != value; }))
        throw UsageError(fmt::format("{} is set twice, in different spellings; keep one", name));
    return is_empty(first->second) ? std::nullopt : std::optional(first->second);
}

void refuse_misspelt_variables(const Environment& environment, const std::vector<Knob>& knobs) {
    // Near misses count even without our prefix, to catch a typo in "PERIAPSIS" itself.
    constexpr std::size_t max_typing_errors = 2;
    std::vector<std::string> ours{config_variable};
    for (const Knob& knob : knobs) {
        if (knob.table.empty()) ours.push_back(variable_of(knob));
    }
    for (const auto& entry : environment) {
        const std::string& name = entry.first;
        // A shortened name, such as PERIAPSIS_PASS, is nearest to the one that it begins.
        const auto distance = [&name](const std::string& other) {
            return name.starts_with("PERIAPSIS_") && other != name && other.starts_with(name)
                       ? 1
                       : edit_distance(name, other);
        };
        const std::string& nearest = *std::ranges::min_element(ours, {}, distance);
        if (nearest == name || (!name.starts_with("PERIAPSIS_") && distance(nearest) > max_typing_errors))
            continue;
        throw UsageError(fmt::format(
            "the variable {} is no setting; the nearest is {}. Correct it or unset it", name, nearest));
    }
}

void refuse_if_empty(const std::string& source, std::string_view value) {
    if (is_empty(value))
        throw UsageError(fmt::format("{} is empty; give it a value, or leave it out altogether", source));
}

}  // namespace

void read_settings(std::vector<Knob>& knobs, const std::optional<std::string>& config, const Flags& flags) {
    const Environment environment = read_environment();
    if (const auto typed = config ? config : variable(environment, config_variable)) {
        refuse_if_empty("--config", *typed);
        load_config(parse_path(*typed).string(), knobs);
    }
    for (Knob& knob : knobs) {
        if (!knob.table.empty()) continue;
        std::vector<std::string> names = knob.aliases;
        names.push_back(variable_of(knob));
        for (const std::string& name : names) {
            if (const auto text = variable(environment, name)) set_from_text(knob, *text, name);
        }
        if (const auto flag = flags.find(knob.key); flag != flags.end() && flag->second)
            set_from_text(knob, *flag->second, flag_of(knob));
    }
}

std::vector<std::string> check_for_mistakes(const std::vector<Knob>& knobs, const Flags& flags) {
    const Environment environment = read_environment();
    refuse_misspelt_variables(environment, knobs);
    const auto refuse_empty_variable = [&environment](const std::string& name) {
        if (const auto found = environment.find(name); found != environment.end())
            refuse_if_empty(name, found->second);
    };
    refuse_empty_variable(config_variable);

    std::vector<std::string> warnings;
    for (const Knob& knob : knobs) {
        const auto flag = flags.find(knob.key);
        const bool has_flag = flag != flags.end() && flag->second;
        if (knob.needs_value && has_flag) refuse_if_empty(flag_of(knob), flag->second.value_or(""));
        if (knob.needs_value && !has_flag) refuse_empty_variable(variable_of(knob));
        if (knob.is_secret && *std::get<std::string*>(knob.value) == withheld_secret) {
            throw UsageError(fmt::format("{}: --print-config left the {} out; put it back there, or give {}",
                                         knob.origin, knob.key, variable_of(knob)));
        }
        warnings.insert(warnings.end(), knob.warnings.begin(), knob.warnings.end());
    }
    return warnings;
}

}  // namespace periapsis
