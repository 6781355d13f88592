#include "server/config/config_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

constexpr int config_version = 1;

std::string canonical(std::string_view key) {
    std::string name = clean_text(lower_trimmed(key), 80);
    std::ranges::replace(name, '-', '_');
    return name;
}

std::string place_of(const std::string& table) {
    return table.empty() ? "at the top of the file" : fmt::format("under [{}]", table);
}

class Loader {
public:
    Loader(std::string path, std::vector<Knob>& knobs) : path_(std::move(path)), knobs_(knobs) {}

    void load(const toml::table& document) {
        // The version is checked first, or a later release's keys would be reported as mistakes.
        for (const auto& [key, node] : document) {
            if (canonical(key.str()) == "version") check_version(node);
        }
        for (const auto& [key, node] : document) {
            const std::string name = canonical(key.str());
            if (const toml::table* table = node.as_table()) {
                require_table(name, node);
                for (const auto& [dial, value] : *table) set(name, canonical(dial.str()), value);
            } else if (name != "version") {
                set("", name, node);
            }
        }
    }

private:
    std::string line_of(const toml::node& node) const {
        return fmt::format("{}:{}", path_, node.source().begin.line);
    }

    void check_version(const toml::node& node) const {
        if (!node.is_number()) {
            throw UsageError(fmt::format("{}: version must be a number, without quotes", line_of(node)));
        }
        if (node.value<int>() == config_version) return;
        throw UsageError(
            fmt::format("{}: this release reads only version = {}", line_of(node), config_version));
    }

    void require_table(const std::string& name, const toml::node& node) const {
        const Knob& nearest = *std::ranges::min_element(knobs_, {}, [&name](const Knob& knob) {
            return std::pair(knob.table.empty(), edit_distance(name, knob.table));
        });
        if (nearest.table == name) return;
        throw UsageError(fmt::format("{}: there is no table [{}]; the nearest is [{}]", line_of(node), name,
                                     nearest.table));
    }

    Knob& find(const std::string& table, const std::string& key, const toml::node& node) {
        for (Knob& knob : knobs_) {
            if (knob.table == table && knob.key == key) return knob;
        }
        const Knob& nearest = *std::ranges::min_element(knobs_, {}, [&](const Knob& knob) {
            // What was typed may be only the start of a key.
            const std::size_t by_start = edit_distance(key, knob.key.substr(0, key.size() + 1)) + 1;
            return std::pair(std::min(edit_distance(key, knob.key), by_start), knob.table != table);
        });
        throw UsageError(fmt::format("{}: there is no key \"{}\" {}; the nearest is \"{}\" {}", line_of(node),
                                     key, place_of(table), nearest.key, place_of(nearest.table)));
    }

    void set(const std::string& table, const std::string& key, const toml::node& node) {
        Knob& knob = find(table, key, node);
        const std::string origin = line_of(node);
        if (!seen_.insert(&knob).second) {
            throw UsageError(fmt::format("{}: {} is also set at {}", origin, key, knob.origin));
        }
        if (node.is_boolean() && knob.key == "admin")
            return set_from_text(knob, node.value_or(false) ? "on" : "off", origin);
        const bool wants_text =
            std::holds_alternative<std::string*>(knob.value) || (knob.takes_auto && node.is_string());
        if (wants_text ? !node.is_string() : !node.is_number()) {
            throw UsageError(fmt::format("{}: {} must be {}", origin, key,
                                         wants_text ? "text in quotes" : "a number, without quotes"));
        }
        if (wants_text)
            return set_from_text(knob, node.value_or(""), origin,
                                 std::filesystem::absolute(path_).parent_path());
        const double value =
            node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.value_or(0.0);
        set_from_text(knob, fmt::format("{}", value), origin);
    }

    std::string path_;
    std::vector<Knob>& knobs_;
    std::set<const Knob*> seen_;
};

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> costs(b.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t at = 1; at < costs.size(); ++at) {
            const std::size_t swapped = diagonal + (letter == b[at - 1] ? 0 : 1);
            diagonal = costs[at];
            costs[at] = std::min({swapped, costs[at] + 1, costs[at - 1] + 1});
        }
    }
    return costs.back();
}

void load_config(const std::string& path, std::vector<Knob>& knobs) {
    const toml::table document = read_toml(path);
    // A shell redirection or a full disk can empty the file, and the lost settings may have included the
    // password.
    if (document.empty() && clean_pasted(read_file(path, max_toml_bytes)).empty())
        throw UsageError(
            fmt::format("{} is empty; restore it, or write \"version = 1\" in it for the defaults", path));
    Loader(path, knobs).load(document);
}

std::string value_text(const Knob& knob) {
    if (knob.takes_auto && *std::get<int*>(knob.value) == 0) return R"("auto")";
    if (const auto* whole = std::get_if<int*>(&knob.value)) return fmt::format("{}", **whole);
    if (const auto* decimal = std::get_if<double*>(&knob.value)) return fmt::format("{}", **decimal);
    std::string value = *std::get<std::string*>(knob.value);
    if (knob.is_secret && !value.empty()) value = withheld_secret;
    // The printed file must mean the same, wherever it is put.
    if (knob.is_path && !value.empty() && value != off)
        value = std::filesystem::absolute(value).lexically_normal().string();
    const toml::value<std::string> text(value);
    std::ostringstream quoted;
    quoted << toml::toml_formatter(text, toml::format_flags::allow_unicode_strings);
    return quoted.str();
}

std::string print_config(const std::vector<Knob>& knobs) {
    std::string text = fmt::format("version = {}\n", config_version);
    std::string table;
    for (const Knob& knob : knobs) {
        if (knob.table != table) text += fmt::format("\n[{}]\n", knob.table);
        table = knob.table;
        const std::string range = knob.high > knob.low ? fmt::format(" ({} to {})", knob.low, knob.high) : "";
        text += fmt::format("\n# {}{}\n{} = {}  # {}\n", knob.help, range, knob.key, value_text(knob),
                            clean_text(knob.origin, 200));
    }
    return text;
}

}  // namespace periapsis
