#include "server/state/ban_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "common/base/text.h"
#include "common/link/keys.h"
#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

constexpr int bans_version = 1;
// A name of 20 letters, each with combining marks, may be written as 80 escapes.
constexpr std::size_t max_ban_bytes = 1024;

class BanReader {
public:
    explicit BanReader(std::string path) : path_(std::move(path)) {}

    Bans read(const toml::table& file) const {
        expect(value_at(file, "version").value_or(0) == bans_version, file, "it needs version = 1");
        expect_only(file, {"version", "bans"});
        Bans bans;
        const toml::node* entries = value_at(file, "bans").node();
        if (entries == nullptr) return bans;
        expect(entries->is_array(), *entries, "each ban goes under a line [[bans]]");
        for (const toml::node& entry : *entries->as_array()) {
            expect(entry.is_table(), entry, "each ban goes under a line [[bans]]");
            expect(bans.size() < max_bans, entry, fmt::format("it may hold {} bans at most", max_bans));
            bans.push_back(read_ban(*entry.as_table()));
        }
        return bans;
    }

private:
    void expect(bool condition, const toml::node& node, std::string_view what) const {
        if (!condition) throw UsageError(fmt::format("{}:{}: {}", path_, node.source().begin.line, what));
    }

    // Any other key would be ignored now, and erased at the next save.
    void expect_only(const toml::table& table, std::initializer_list<std::string_view> keys) const {
        for (const auto& [typed, node] : table) {
            const std::string key = lower_trimmed(typed.str());
            expect(std::ranges::count(keys, key) > 0, node,
                   fmt::format("there is no key \"{}\" here, only {}", clean_text(key, 40),
                               fmt::join(keys, ", ")));
            expect(value_at(table, key).node() == &node, node, key + " is given twice");
        }
    }

    Ban read_ban(const toml::table& entry) const {
        expect_only(entry, {"address", "device", "name"});
        const toml::node* address = value_at(entry, "address").node();
        const toml::node* device = value_at(entry, "device").node();
        const toml::node* name = value_at(entry, "name").node();
        expect((address == nullptr) != (device == nullptr), entry,
               "a ban needs either a device or an IPv4 address");
        Ban ban;
        if (address != nullptr) {
            ban.ip = parse_ip(address->value_or(""));
            expect(ban.ip.has_value(), *address,
                   "an address is four numbers in quotes, such as \"203.0.113.9\"");
        }
        if (device != nullptr) {
            ban.device = from_hex(lower_trimmed(device->value_or("")));
            expect(ban.device.size() == device_bytes, *device,
                   fmt::format(
                       "a device is {} hex digits in quotes; the id in the list of bans is only its start",
                       2 * device_bytes));
        }
        if (name != nullptr) {
            expect(name->is_string(), *name, "a name is text in quotes");
            ban.name = clean_text(name->value_or(""), max_name_characters);
        }
        return ban;
    }

    std::string path_;
};

}  // namespace

Bans load_bans(const std::filesystem::path& state_dir) {
    const std::filesystem::path path = state_dir / "bans.toml";
    if (is_absent(path)) return {};
    try {
        const toml::table file = read_toml(path, max_bans * max_ban_bytes);
        if (value_at(file, "version").value_or(0) > bans_version)
            throw std::runtime_error(path.string() +
                                     " is from a later release; run that one, or restore a backup");
        return BanReader(path.string()).read(file);
    } catch (const UsageError& error) {
        // A damaged file is not a usage error, so the server exits with 1.
        throw std::runtime_error(error.what());
    }
}

void save_bans(const std::filesystem::path& state_dir, const Bans& bans) {
    toml::array entries;
    for (const Ban& ban : bans) {
        toml::table entry = ban.ip ? toml::table{{"address", to_string(*ban.ip)}}
                                   : toml::table{{"device", to_hex(ban.device)}};
        if (!ban.name.empty()) entry.insert("name", ban.name);
        entries.push_back(std::move(entry));
    }
    std::ostringstream text;
    text << toml::table{{"version", bans_version}, {"bans", entries}} << "\n";
    write_private_file(state_dir / "bans.toml", text.str());
    sync_folder(state_dir);
}

}  // namespace periapsis
