#include "server/tools/tables.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "common/base/text.h"
#include "common/os/report.h"

namespace periapsis {
namespace {

namespace json = boost::json;

std::string cell_of(const json::value& value) {
    if (value.is_null()) return "";
    if (value.is_bool()) return value.get_bool() ? "yes" : "no";
    return clean_text(value.is_string() ? std::string(value.get_string()) : to_json(value), 60);
}

std::string duration_text(std::int64_t seconds) {
    if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
    if (seconds < 86400) return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
    return fmt::format("{} d {} h", seconds / 86400, seconds / 3600 % 24);
}

}  // namespace

std::string table_text(const json::array& rows, const std::vector<std::string>& keys) {
    std::vector<std::string> lines(rows.size() + 1);
    for (const std::string& key : keys) {
        std::vector<std::string> cells{upper_trimmed(key)};
        for (const json::value& row : rows) cells.push_back(cell_of(row.at(key)));
        // Widths are counted in bytes, which is right only for ASCII, so callers put players' names in the
        // last column.
        const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line] += fmt::format("{:<{}}  ", cells[line], width);
    }
    std::string text;
    for (const std::string& line : lines) text += boost::trim_right_copy(line) + "\n";
    return text;
}

std::string advisor_text(const json::object& advisor) {
    if (!advisor.at("enabled").as_bool()) return "The advisor is off: the server has no key.\n";
    const auto number = [&advisor](const char* key) { return advisor.at(key).to_number<double>(); };
    const std::string trouble = clean_text(advisor.at("trouble").as_string(), 400);
    const json::array& answers = advisor.at("answers").as_array();
    return fmt::format(
        "Spent      ${:.4f} of ${} in the last hour, and ${:.4f} of ${} in the last day\nIn flight  "
        "{}\n{}\n{}",
        number("hour_usd"), number("hourly_cap_usd"), number("day_usd"), number("daily_cap_usd"),
        number("in_flight"), trouble.empty() ? "" : "Trouble    " + trouble + "\n",
        answers.empty() ? "No room has had an answer yet.\n"
                        : table_text(answers, {"age_s", "room", "unit", "choice", "confidence", "latency_ms",
                                               "verdict"}));
}

std::string status_text(const json::object& status) {
    const auto cell = [&status](const char* key) { return cell_of(status.at(key)); };
    const auto number = [&status](const char* key) { return status.at(key).to_number<double>(); };
    // The server may be an earlier release, which is still running during an upgrade.
    const auto optional = [&status](const char* key) {
        return status.contains(key) ? status.at(key) : json::value();
    };
    const json::value trouble = optional("storage_trouble");
    const std::string storage_trouble = trouble.is_string() ? clean_text(trouble.get_string(), 400) : "";
    const json::value drain_left = optional("drain_left_s");
    std::string state = !status.at("healthy").as_bool()     ? "STALLED"
                        : status.at("draining").as_bool()   ? "draining"
                        : status.at("overloaded").as_bool() ? "OVERLOADED, and holding new matches back"
                                                            : "running";
    if (drain_left.is_int64()) state += ", for at most " + duration_text(drain_left.get_int64());
    if (!storage_trouble.empty())
        state = (state == "running" ? "" : state + ", ") + "NOT SAVING (" + storage_trouble + ")";
    if (const json::object* fleet = status.at("fleet").if_object()) {
        const auto of_fleet = [fleet](const char* key) { return cell_of(fleet->at(key)); };
        return fmt::format(
            "Gateway    {} {}, up {}\nFleet      {}{}\nServers    {}\nRooms      {}, and {} to spare\nPeople "
            "    {}\nIdentity   {}\n",
            cell("release"), state, duration_text(status.at("uptime_s").to_number<std::int64_t>()),
            of_fleet("name"),
            fleet->at("current").as_bool() ? "" : ", as last seen: KUBERNETES CANNOT BE READ",
            of_fleet("servers"), of_fleet("rooms"), of_fleet("spare_rooms"), of_fleet("people"),
            cell("identity"));
    }
    return fmt::format(
        "Server     {} {}, up {}\n"
        "Rooms      {}{}\n"
        "People     {} playing, {} watching and {} away, of {} at most\n"
        "Bots       {}\n"
        "Headroom   {:.0f}% of the game loop's time; {} late ticks so far\n"
        "Sending    {:.1f} kB/s\n"
        "Identity   {}\n",
        cell("release"), state, duration_text(status.at("uptime_s").to_number<std::int64_t>()), cell("rooms"),
        number("shards") > 1 ? ", on " + cell("shards") + " shards" : "", cell("humans"), cell("spectators"),
        cell("held"), cell("max_players"), cell("bots"), 100 * number("headroom"), cell("late_ticks"),
        number("sent_bytes_per_s") / 1000, cell("identity"));
}

}  // namespace periapsis
