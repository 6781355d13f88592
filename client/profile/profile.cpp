#include "client/profile/profile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <sstream>

#include "client/profile/tolerant_toml.h"
#include "common/base/text.h"
#include "common/link/keys.h"
#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

constexpr int format_version = 1;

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

void read_setting(const std::string& key, const toml::node& node, Preferences& preferences,
                  Problems& problems) {
    for (const auto& [name, member] : switches) {
        if (key != name) continue;
        if (!node.is_boolean()) return problems.add(node, key + " is not true or false");
        preferences.*member = node.value_or(false);
        return;
    }
    for (const auto& [name, member] : percentages) {
        if (key != name) continue;
        const int percent = node.value<int>().value_or(-1);
        if (percent < 0 || percent > 100)
            return problems.add(node, key + " is not a whole number from 0 to 100");
        preferences.*member = percent;
        return;
    }
    problems.add(node, "there is no setting " + key);
}

Preferences read_preferences(const toml::table& file, Problems& problems) {
    Preferences preferences;
    for (const auto& [key, node] : table_at(file, "settings", problems))
        read_setting(lower_trimmed(key.str()), node, preferences, problems);
    for (const auto& [key, node] : table_at(file, "bindings", problems)) {
        if (node.is_string()) preferences.bindings[lower_trimmed(key.str())] = node.value_or("");
        if (!node.is_string()) problems.add(node, "a binding is not text in quotes");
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

std::map<std::string, int> best_scores_in(const toml::table& file, Problems& problems) {
    std::map<std::string, int> scores;
    for (const auto& [key, node] : table_at(file, "best_scores", problems)) {
        const std::optional<int> score = node.value<int>();
        if (score) scores[lower_trimmed(key.str())] = *score;
        if (!score) problems.add(node, "a best score is not a whole number");
    }
    return scores;
}

KnownServer server_in(const toml::node& node, Problems& problems) {
    const toml::table* entry = node.as_table();
    if (entry == nullptr) throw UsageError("a server is not a table");
    KnownServer server{parse_address(text_at(*entry, "address", problems)),
                       from_hex(lower_trimmed(text_at(*entry, "identity", problems))),
                       text_at(*entry, "password", problems)};
    // Without its pin, the saved password would go to whoever answers at that address.
    if (server.identity_key.empty()) throw UsageError(to_string(server.address) + " has no identity");
    return server;
}

std::vector<KnownServer> servers_in(const toml::table& file, Problems& problems) {
    std::vector<KnownServer> servers;
    const toml::node* list = value_at(file, "servers").node();
    if (list != nullptr && !list->is_array()) problems.add(*list, "servers is not a list");
    if (list == nullptr || !list->is_array()) return servers;
    for (const toml::node& node : *list->as_array()) {
        try {
            servers.push_back(server_in(node, problems));
        } catch (const UsageError& error) {
            problems.add(node, error.what());
        }
    }
    return servers;
}

Profile parse(const toml::table& file, Problems& problems) {
    Profile profile{.name = clean_name(text_at(file, "name", problems)),
                    .device = from_hex(lower_trimmed(text_at(file, "device", problems))),
                    .servers = servers_in(file, problems),
                    .best_scores = best_scores_in(file, problems),
                    .preferences = read_preferences(file, problems)};
    if (const auto* device = value_at(file, "device").as_string();
        device != nullptr && profile.device.empty())
        problems.add(*device, "device is not hex digits");
    return profile;
}

std::string written(const Profile& profile) {
    toml::array servers;
    for (const KnownServer& server : profile.servers) {
        toml::table entry{{"address", to_string(server.address)}, {"identity", to_hex(server.identity_key)}};
        if (!server.password.empty()) entry.insert("password", server.password);
        servers.push_back(std::move(entry));
    }
    toml::table scores;
    for (const auto& [key, score] : profile.best_scores) scores.insert(key, score);
    std::ostringstream text;
    toml::table file{{"version", format_version},
                     {"name", profile.name},
                     {"device", to_hex(profile.device)},
                     {"servers", servers},
                     {"best_scores", scores}};
    write_preferences(profile.preferences, file);
    text << file << "\n";
    return text.str();
}

}  // namespace

KnownServer Profile::server_at(const Address& address) const {
    const auto found = std::ranges::find(servers, address, &KnownServer::address);
    return found != servers.end() ? *found : KnownServer{.address = address};
}

void Profile::remember(const KnownServer& server) {
    std::erase_if(servers, [&server](const KnownServer& known) { return known.address == server.address; });
    servers.insert(servers.begin(), server);
    if (servers.size() > max_known_servers) servers.pop_back();
}

ProfileFile::ProfileFile(std::filesystem::path path) : path_(std::move(path)) {
    update([](Profile&) {});
}

bool ProfileFile::read() {
    std::error_code ignored;
    const bool is_missing =
        std::filesystem::status(path_, ignored).type() == std::filesystem::file_type::not_found;
    if (!may_write_ || is_missing) return false;
    std::string text;
    try {
        text = read_file(path_, max_toml_bytes);
    } catch (const UsageError& error) {
        may_write_ = false;
        warning_ = fmt::format("Your settings are left as they are, and changes will not be kept: {}.",
                               error.what());
        return false;
    }
    Problems problems;
    try {
        const toml::table file = parse_tolerantly(text, problems);
        may_write_ = value_at(file, "version").value_or(format_version) <= format_version;
        profile_ = parse(file, problems);
    } catch (const NotToml& error) {
        keep_copy(text, fmt::format("Your settings could not be read, since {}.", error.what()));
        return true;
    }
    if (!may_write_) warning_ = "Your settings are from a later release, so this one will not change them.";
    if (!may_write_ || problems.all().empty()) return false;
    constexpr std::size_t most_shown = 3;
    const auto shown = std::span(problems.all()).first(std::min(problems.all().size(), most_shown));
    keep_copy(text, fmt::format("{} in your settings had to be reset, and the rest are kept ({}).",
                                counted(problems.all().size(), "value"), fmt::join(shown, "; ")));
    return true;
}

void ProfileFile::keep_copy(const std::string& text, const std::string& trouble) {
    auto kept = std::filesystem::path(path_) += ".damaged-" + to_hex(secret_bytes(3));
    try {
        write_private_file(kept, text);
    } catch (const std::system_error&) {
        may_write_ = false;
        kept = path_;
    }
    warning_ = fmt::format("{} The file as it was is kept as {}.", trouble, kept.string());
}

void ProfileFile::update(const std::function<void(Profile&)>& change) {
    const bool needs_rewrite = read();
    const Profile before = profile_;
    if (profile_.device.empty()) profile_.device = secret_bytes(token_bytes);
    change(profile_);
    if (!may_write_ || (profile_ == before && !needs_rewrite)) return;
    try {
        write_private_file(path_, written(profile_));
    } catch (const std::system_error& error) {
        may_write_ = false;
        warning_ = fmt::format("Your settings will not be kept: {}.", error.what());
    }
}

}  // namespace periapsis
