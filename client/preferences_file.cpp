#include "client/preferences_file.h"

#include <fmt/core.h>

#include "common/text.h"

namespace periapsis {
namespace {

constexpr auto switches = std::to_array<std::pair<const char*, bool Preferences::*>>({
    {"light_theme", &Preferences::is_light},
    {"full_screen", &Preferences::is_fullscreen},
    {"muted", &Preferences::is_muted},
    {"on_screen_controls", &Preferences::has_on_screen_controls},
    {"left_handed", &Preferences::is_left_handed},
    {"overlay", &Preferences::shows_overlay},
});
constexpr auto percentages = std::to_array<std::pair<const char*, int Preferences::*>>({
    {"music", &Preferences::music_percent},
    {"effects", &Preferences::effects_percent},
    {"shake", &Preferences::shake_percent},
    {"flash", &Preferences::flash_percent},
});

toml::table table_in(const toml::table& file, const char* key) {
    if (!file.contains(key)) return {};
    if (!file[key].is_table()) throw UsageError(fmt::format("{} is not a table", key));
    return *file[key].as_table();
}

}  // namespace

Preferences read_preferences(const toml::table& file) {
    Preferences preferences;
    for (const auto& [typed_key, node] : table_in(file, "settings")) {
        const std::string key = lower_trimmed(typed_key.str());
        for (const auto& [name, member] : switches) {
            if (key != name) continue;
            if (!node.is_boolean()) throw UsageError(fmt::format("{} is not true or false", name));
            preferences.*member = node.value_or(false);
        }
        for (const auto& [name, member] : percentages) {
            if (key != name) continue;
            preferences.*member = node.value<int>().value_or(-1);
            if (preferences.*member < 0 || preferences.*member > 100)
                throw UsageError(fmt::format("{} is not a whole number from 0 to 100", name));
        }
    }
    for (const auto& [key, node] : table_in(file, "bindings")) {
        if (!node.is_string()) throw UsageError("a binding is not text in quotes");
        preferences.bindings[lower_trimmed(key.str())] = node.value_or("");
    }
    return preferences;
}

void write_preferences(const Preferences& preferences, toml::table& file) {
    toml::table settings;
    for (const auto& [name, member] : switches) settings.insert(name, preferences.*member);
    for (const auto& [name, member] : percentages) settings.insert(name, preferences.*member);
    toml::table bindings;
    for (const auto& [id, name] : preferences.bindings) bindings.insert(id, name);
    file.insert("settings", std::move(settings));
    file.insert("bindings", std::move(bindings));
}

}  // namespace periapsis
