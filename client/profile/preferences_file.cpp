#include "client/profile/preferences_file.h"

#include <fmt/format.h>

#include "common/base/text.h"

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

void read_setting(const std::string& key, const toml::node& node, Preferences& preferences, Slips& slips) {
    for (const auto& [name, member] : switches) {
        if (key != name) continue;
        if (!node.is_boolean()) return slips.add(node, key + " is not true or false");
        preferences.*member = node.value_or(false);
        return;
    }
    for (const auto& [name, member] : percentages) {
        if (key != name) continue;
        const int percent = node.value<int>().value_or(-1);
        if (percent < 0 || percent > 100)
            return slips.add(node, key + " is not a whole number from 0 to 100");
        preferences.*member = percent;
        return;
    }
    slips.add(node, "there is no setting " + key);
}

}  // namespace

Preferences read_preferences(const toml::table& file, Slips& slips) {
    Preferences preferences;
    for (const auto& [key, node] : table_at(file, "settings", slips))
        read_setting(lower_trimmed(key.str()), node, preferences, slips);
    for (const auto& [key, node] : table_at(file, "bindings", slips)) {
        if (node.is_string()) preferences.bindings[lower_trimmed(key.str())] = node.value_or("");
        if (!node.is_string()) slips.add(node, "a binding is not text in quotes");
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
