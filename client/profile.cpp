#include "client/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "client/preferences_file.h"
#include "common/files.h"
#include "common/link/keys.h"
#include "common/text.h"
#include "common/toml_file.h"

namespace periapsis {
namespace {

constexpr int format_version = 1;

std::string text_at(const toml::table& table, std::string_view key) {
    const toml::node* node = table.get(key);
    if (node != nullptr && !node->is_string()) throw UsageError(fmt::format("{} is not text in quotes", key));
    return table[key].value_or("");
}

std::map<std::string, int> best_scores_in(const toml::table& file) {
    std::map<std::string, int> scores;
    if (!file.contains("best_scores")) return scores;
    const toml::table* table = file["best_scores"].as_table();
    if (table == nullptr) throw UsageError("best_scores is not a table");
    for (const auto& [key, node] : *table) {
        const std::optional<int> score = node.value<int>();
        if (!score) throw UsageError("a best score is not a whole number");
        scores[std::string(key.str())] = *score;
    }
    return scores;
}

Profile parse(const toml::table& file) {
    Profile profile{.name = clean_text(text_at(file, "name"), max_name_characters),
                    .device = from_hex(lower_trimmed(text_at(file, "device"))),
                    .best_scores = best_scores_in(file),
                    .preferences = read_preferences(file)};
    if (!file.contains("servers")) return profile;
    const toml::array* servers = file["servers"].as_array();
    // Otherwise the next save would write over the pins without a word.
    if (servers == nullptr) throw UsageError("servers is not a list");
    for (const toml::node& node : *servers) {
        const toml::table* entry = node.as_table();
        if (entry == nullptr) throw UsageError("a server is not a table");
        profile.servers.push_back({parse_address(text_at(*entry, "address")),
                                   from_hex(lower_trimmed(text_at(*entry, "identity"))),
                                   text_at(*entry, "password")});
        // Without its pin, the saved password would go to whoever answers at that address.
        if (profile.servers.back().identity_key.empty()) throw UsageError("a server has no identity");
    }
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
    update([](Profile& profile) {
        if (profile.device.empty()) profile.device = secret_bytes(token_bytes);
    });
}

void ProfileFile::read() {
    std::error_code ignored;
    if (!may_write_ || !std::filesystem::exists(path_, ignored)) return;
    try {
        const toml::table file = read_toml(path_);
        may_write_ = file["version"].value_or(format_version) <= format_version;
        if (!may_write_)
            warning_ = "Your settings are from a later release, so this one will not change them.";
        profile_ = parse(file);
    } catch (const UsageError& error) {
        if (may_write_) set_aside(error.what());
    }
}

void ProfileFile::set_aside(const std::string& cause) {
    const auto kept = std::filesystem::path(path_) += ".damaged-" + to_hex(secret_bytes(3));
    std::error_code error;
    std::filesystem::rename(path_, kept, error);
    may_write_ = !error;
    warning_ = fmt::format("Your settings could not be read ({}). The file is kept as {}.", cause,
                           (error ? path_ : kept).string());
}

void ProfileFile::update(const std::function<void(Profile&)>& change) {
    read();
    const Profile before = profile_;
    change(profile_);
    if (!may_write_ || profile_ == before) return;
    try {
        write_private_file(path_, written(profile_));
    } catch (const std::system_error& error) {
        may_write_ = false;
        warning_ = fmt::format("Your settings will not be kept: {}.", error.what());
    }
}

}  // namespace periapsis
