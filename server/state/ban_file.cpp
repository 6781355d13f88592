#include "server/state/ban_file.h"

#include <fmt/core.h>

#include <sstream>

#include "common/files.h"
#include "common/link/keys.h"
#include "common/text.h"
#include "common/toml_file.h"

namespace periapsis {
namespace {

constexpr int bans_version = 1;
// A name of 20 letters, each under a stack of marks, may be written as 80 escapes.
constexpr std::size_t max_ban_bytes = 1024;

Bans parse(const toml::table& file, const std::string& path) {
    const auto require_sense = [&path](bool condition, const toml::node& node, std::string_view what) {
        if (!condition) throw UsageError(fmt::format("{}:{}: {}", path, node.source().begin.line, what));
    };
    require_sense(file["version"].value_or(0) == bans_version, file, "it needs version = 1");
    const toml::array* entries = file["bans"].as_array();
    require_sense(file.size() == (entries != nullptr ? 2 : 1), file,
                  "it may hold only a version and [[bans]]");
    Bans bans;
    if (entries == nullptr) return bans;
    for (const toml::node& node : *entries) {
        const toml::node_view entry(node);
        const Ban ban{from_hex(lower_trimmed(entry["device"].value_or(""))),
                      parse_ip(entry["address"].value_or("")),
                      clean_text(entry["name"].value_or(""), max_name_characters)};
        require_sense(ban.device.empty() == ban.ip.has_value(), node,
                      "a ban needs either a device or an IPv4 address");
        require_sense(bans.size() < max_bans, node, fmt::format("it may hold {} bans at most", max_bans));
        bans.push_back(ban);
    }
    return bans;
}

}  // namespace

Bans load_bans(const std::filesystem::path& state_dir) {
    const std::filesystem::path path = state_dir / "bans.toml";
    if (is_absent(path)) return {};
    try {
        const toml::table file = read_toml(path, max_bans * max_ban_bytes);
        if (file["version"].value_or(0) > bans_version)
            throw std::runtime_error(path.string() +
                                     " is from a later release; run that one, or restore a backup");
        return parse(file, path.string());
    } catch (const UsageError& error) {
        throw std::runtime_error(
            fmt::format("{}; mend the file, or delete it to lift every ban", error.what()));
    }
}

void save_bans(const std::filesystem::path& state_dir, const Bans& bans) {
    toml::array entries;
    for (const Ban& ban : bans) {
        entries.push_back(ban.ip ? toml::table{{"address", to_string(*ban.ip)}}
                                 : toml::table{{"device", to_hex(ban.device)}, {"name", ban.name}});
    }
    std::ostringstream text;
    text << toml::table{{"version", bans_version}, {"bans", entries}} << "\n";
    write_private_file(state_dir / "bans.toml", text.str());
    sync_folder(state_dir);
}

}  // namespace periapsis
