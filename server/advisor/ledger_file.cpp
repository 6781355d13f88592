#include "server/advisor/ledger_file.h"

#include <sstream>

#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

constexpr int ledger_version = 1;
constexpr const char* ledger_name = "advisor-ledger.toml";

}  // namespace

Ledger load_ledger(const std::filesystem::path& state_dir) {
    const std::filesystem::path path = state_dir / ledger_name;
    if (is_absent(path)) return {};
    const toml::table file = read_toml(path);
    if (file["version"].value_or(0) > ledger_version)
        throw std::runtime_error(path.string() + " is from a later release; run that one");
    const auto require_valid = [&path](bool condition) {
        if (!condition)
            throw std::runtime_error(path.string() +
                                     " is damaged; restore it, or delete it to count from zero");
    };
    const auto number = [&](toml::node_view<const toml::node> node, std::int64_t low, std::int64_t high) {
        const auto value = node.value_exact<std::int64_t>();
        require_valid(value && *value >= low && *value <= high);
        return *value;
    };
    constexpr std::int64_t latest_s = std::int64_t{1} << 40;
    constexpr Nanodollars max_per_minute = std::int64_t{1} << 46;
    number(file["version"], ledger_version, ledger_version);
    Ledger ledger{number(file["unix_time_s"], -latest_s, latest_s), number(file["uptime_s"], 0, latest_s)};
    const toml::array* lines = file["age_s_and_nanodollars"].as_array();
    require_valid(lines != nullptr);
    for (const toml::node& node : *lines) {
        const toml::node_view line(node);
        ledger.lines.push_back({number(line[0], -60, 24h / 1s), number(line[1], 0, max_per_minute)});
    }
    return ledger;
}

void save_ledger(const std::filesystem::path& state_dir, const Ledger& ledger) {
    toml::array lines;
    for (const Ledger::Line& line : ledger.lines) lines.push_back(toml::array{line.age_s, line.amount});
    std::ostringstream text;
    text << toml::table{{"version", ledger_version},
                        {"unix_time_s", ledger.unix_time_s},
                        {"uptime_s", ledger.uptime_s},
                        {"age_s_and_nanodollars", lines}}
         << "\n";
    write_private_file(state_dir / ledger_name, text.str());
    sync_folder(state_dir);
}

}  // namespace periapsis
