#include "server/config/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/number.h"
#include "common/link/greeting.h"
#include "common/os/files.h"
#include "server/http/url.h"

namespace periapsis {
namespace {

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, lower_trimmed(text)) > 0;
}

bool means_off(const std::string& text) {
    return is_one_of(text, {off, "false", "no", "none", "disabled", "0"});
}

std::string normalise_address(const std::string& text) {
    if (clean_pasted(text).empty()) return "";
    const Address address = parse_address(text, 0);
    return address.port == 0 ? address.host : fmt::format("{}:{}", address.host, address.port);
}

std::string normalise_admin(const std::string& text) {
    if (means_off(text)) return std::string(off);
    if (is_one_of(text, {"on", "true", "yes", "enabled"})) return Settings().admin;
    // Accepts a pasted link to any of the dashboard's pages.
    const std::string typed = clean_pasted(text);
    const std::size_t host_at = typed.find("://") == std::string::npos ? 0 : typed.find("://") + 3;
    const Address address =
        parse_address(typed.substr(0, typed.find('/', host_at)), default_admin_port, "http");
    return fmt::format("{}:{}", address.host, address.port);
}

std::string normalise_host(const std::string& text) {
    const Address address = parse_address(text, 0);
    if (address.port != 0) throw UsageError("takes no port; that is the setting \"port\"");
    return address.host;
}

std::string normalise_password(const std::string& text) {
    constexpr std::size_t max_bytes = 128;
    std::string password = clean_pasted(text);
    if (password.empty() && !text.empty()) throw UsageError("is blank; for no password, leave it out");
    if (text.size() > max_bytes) throw UsageError(fmt::format("is longer than {} bytes", max_bytes));
    return password;
}

std::string normalise_url(const std::string& text) {
    std::string url = clean_pasted(text);
    if (url.size() > max_client_url_bytes || (clean_text(url, max_client_url_bytes) != url))
        throw UsageError(fmt::format("must be one line of up to {} bytes", max_client_url_bytes));
    return url;
}

std::string normalise_log_format(const std::string& text) {
    if (!is_one_of(text, {"text", "json"})) throw UsageError("must be text or json");
    return lower_trimmed(text);
}

std::string normalise_model(const std::string& text) {
    std::string name = clean_pasted(text);
    if (name.empty() || clean_text(name, 100) != name)
        throw UsageError("must be a name of up to 100 characters");
    return name;
}

std::string normalise_service_url(const std::string& text) {
    parse_service_url(clean_pasted(text));
    return clean_pasted(text);
}

std::string normalise_fleet(const std::string& text) {
    check_kubernetes_name(text);
    return lower_trimmed(text);
}

// Releases up to 0.1.0 resolved every relative path from the working folder, and took "~" and "off" as folder
// names. This stops an upgrade from silently abandoning the state that is there.
void require_no_state_left_behind(const std::filesystem::path& typed, const std::string& meant) {
    std::error_code ignored;
    const bool has_state = std::filesystem::exists(typed / "identity.toml", ignored);
    if (!has_state || (meant != off && !is_absent(std::filesystem::path(meant) / "identity.toml"))) return;
    throw UsageError(fmt::format("means {}, but this server's state is in {}; give that path", meant,
                                 std::filesystem::absolute(typed).string()));
}

std::string path_for(const Knob& knob, const std::string& text, const std::filesystem::path& base) {
    const bool is_state_dir = knob.key == "state_dir";
    if (text.empty() && knob.placeholder == "FILE") return "";
    std::string path = is_state_dir && means_off(text) ? std::string(off) : parse_path(text, base).string();
    if (is_state_dir) require_no_state_left_behind(text, path);
    return path;
}

bool is_in_quotes(std::string_view text) {
    const auto pairs = {std::pair("\"", "\""), {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    return text.size() > 1 && std::ranges::any_of(pairs, [text](const auto& quotes) {
               return text.starts_with(quotes.first) && text.ends_with(quotes.second);
           });
}

// Neither warning may quote the secret.
void warn_about_secret(Knob& knob, const std::string& before, const std::string& now,
                       const std::string& origin) {
    if (!before.empty() && before != withheld_secret && before != now)
        knob.warnings.push_back(fmt::format("the {} from {} is in force, and hides a different one from {}",
                                            knob.key, origin, knob.origin));
    if (is_in_quotes(now))
        knob.warnings.push_back(
            fmt::format("the {} from {} has quotes around it, which count as part of it", knob.key, origin));
}

Knob number(const char* key, int& value, double low, double high, const char* help) {
    return {.key = key, .value = &value, .help = help, .low = low, .high = high};
}

Knob text(const char* key, std::string& value, const char* placeholder,
          std::string (*normalise)(const std::string&), const char* help) {
    return {.key = key, .value = &value, .help = help, .placeholder = placeholder, .normalise = normalise};
}

Knob path(const char* key, std::string& value, const char* placeholder, const char* help) {
    return {.key = key, .value = &value, .help = help, .placeholder = placeholder, .is_path = true};
}

Knob never_empty(Knob knob) {
    knob.needs_value = true;
    return knob;
}

Knob decimal(const char* key, double& value, double low, double high, const char* help) {
    return {.key = key, .value = &value, .help = help, .low = low, .high = high, .is_whole = false};
}

Knob also(std::vector<std::string> aliases, Knob knob) {
    knob.help += "; also " + aliases.back();
    knob.aliases = std::move(aliases);
    return knob;
}

Knob secret(Knob knob) {
    knob.is_secret = true;
    return knob;
}

std::string replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

}  // namespace

void check_kubernetes_name(const std::string& text) {
    if (text.size() > 63 ||
        lower_trimmed(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") != std::string::npos)
        throw UsageError("must be a Kubernetes name: up to 63 letters, digits, dots and hyphens");
}

std::vector<Knob> list_knobs(Settings& settings, const Catalog& catalog) {
    settings.state_dir = (state_home() / "periapsis-server").string();
    Limits& limits = settings.limits;
    AdvisorSettings& advisor = settings.advisor;
    FleetSettings& fleet = settings.fleet;
    std::vector<Knob> knobs{
        number("port", settings.port, 0, 65535, "The UDP port for players; 0 takes a free one"),
        {.key = "shards",
         .value = &settings.shards,
         .help = "Game loops, each on its own core and the next port; \"auto\" for one a core",
         .low = 1,
         .high = max_shards,
         .takes_auto = true,
         .placeholder = "N|auto"},
        never_empty(text("bind", settings.bind, "HOST", normalise_host, "The IPv4 address to listen on")),
        text("admin", settings.admin, "HOST:PORT", normalise_admin,
             "The HTTP port for the dashboard, periapsis-ctl and metrics, or \"off\""),
        never_empty(path(
            "state_dir", settings.state_dir, "DIR",
            "The folder for the identity key, the admin token, bans and rooms, or \"off\" to keep nothing")),
        never_empty(path("identity_file", settings.identity_file, "FILE",
                         "An identity.toml that a whole fleet shares, in place of the state folder's")),
        text("public_address", settings.public_address, "HOST[:PORT]", normalise_address,
             "The address that goes in invites"),
        never_empty(secret(text("password", settings.password, "TEXT", normalise_password,
                                "Players must give it, if it is set"))),
        text("client_url", settings.client_url, "URL", normalise_url,
             "Where a player whose game is too old gets a new one"),
        text("log_format", settings.log_format, "text|json", normalise_log_format,
             "Log as text, or as one JSON object a line"),
        number("max_players", limits.max_players, 1, 4000,
               "People on the server, spectators and held seats too"),
        number("max_rooms", limits.max_rooms, 1, 4000, "Rooms on the server"),
        number("max_load_percent", limits.max_load_percent, 1, 100,
               "While the game loop is busy for more of its time, no new room opens or starts"),
        number("max_rooms_per_address", limits.max_rooms_per_address, 1, 4000,
               "Open rooms made from one address"),
        number("max_connections_per_address", limits.max_connections_per_address, 1, 4000,
               "Connections from one address"),
        number("max_spectators", limits.max_spectators, 0, 64, "Spectators in a room"),
        number("handshake_s", limits.handshake_s, 1, 60, "Seconds that a connection may take to set up"),
        number("max_message_bytes", limits.max_message_bytes, 512, 1172, "The size of a client's message"),
        number("max_datagrams_per_s", limits.max_datagrams_per_s, 80, 10000, "Datagrams from one connection"),
        number("max_requests_per_s", limits.max_requests_per_s, 10, 1000,
               "Lobby requests from one connection"),
        number("max_guesses_per_minute", limits.max_guesses_per_minute, 1, 100000,
               "Wrong codes or passwords from one address, after which it waits"),
        number("max_guesses_per_connection", limits.max_guesses_per_connection, 1, 1000,
               "Wrong codes or passwords after which a connection is closed"),
        number("max_server_guesses_per_minute", limits.max_server_guesses_per_minute, 1, 1000000,
               "Wrong codes or passwords in all, after which those who gave them wait"),
        number("max_guesses_per_day", limits.max_guesses_per_day, 1, 1000000,
               "Wrong codes or passwords from one address in a day, after which it is refused for a while"),
        number("max_server_guesses_per_day", limits.max_server_guesses_per_day, 1, 10000000,
               "Wrong codes or passwords in all in a day, after which those who gave them wait"),
        number("max_name_characters", limits.max_name_characters, 8, max_name_characters,
               "Longer names are cut"),
        number("seat_hold_s", limits.seat_hold_s, 1, 3600, "Seconds that a dropped player's seat is kept"),
        number("idle_room_s", limits.idle_room_s, 0, 604800,
               "Seconds after which a room where no one does anything closes; 0 for never"),
        number("drain_s", limits.drain_s, 1, 86400, "Seconds that a drain waits for the last match"),
        secret(also({"TYPESAFE_API_KEY"}, text("advisor_key", advisor.key, "TEXT", normalise_key,
                                               "A TypeSafe key, which turns the advisor on"))),
        path("advisor_key_file", advisor.key_file, "FILE", "A file that holds that key"),
        also({"TYPESAFE_BASE_URL"},
             text("advisor_url", advisor.url, "URL", normalise_service_url, "Where the advisor is")),
        also({"TYPESAFE_MODEL", "TYPESAFE_DEFAULT_MODEL"},
             text("advisor_model", advisor.model, "NAME", normalise_model, "The model to ask")),
        decimal("advisor_hourly_usd", advisor.hourly_usd, 0, 10000,
                "Dollars that advice may cost in any hour"),
        decimal("advisor_daily_usd", advisor.daily_usd, 0, 10000, "The same in any 24 hours"),
        decimal("advisor_usd_per_million_tokens", advisor.usd_per_million_tokens, 0.001, 1000,
                "The price of its input"),
        also({"AGONES_SDK_HTTP_PORT"}, number("agones_port", fleet.agones_port, 0, 65535,
                                              "The port of Agones's sidecar, or 0 outside a fleet")),
        text("gateway", fleet.gateway, "FLEET", normalise_fleet,
             "Hold no rooms, and send players on to this Agones fleet"),
        text("kubernetes_url", fleet.kubernetes_url, "URL", normalise_service_url,
             "Where a gateway finds the Kubernetes API"),
        path("kubernetes_account", fleet.kubernetes_account, "DIR",
             "The folder with a gateway's token, namespace and ca.crt"),
    };
    for (const auto& game : catalog) {
        for (const Dial& dial : game->dials()) {
            knobs.push_back({.table = replaced(game->info().id, '-', '_'),
                             .key = dial.name,
                             .value = dial.value,
                             .help = dial.help,
                             .low = dial.low,
                             .high = dial.high,
                             .is_whole = (dial.flags & Dial::whole) != 0});
        }
    }
    return knobs;
}

std::optional<Address> admin_address(const Settings& settings) {
    if (settings.admin == off) return std::nullopt;
    return parse_address(settings.admin, default_admin_port);
}

bool is_in_fleet(const Settings& settings) {
    return settings.fleet.agones_port != 0 || !settings.fleet.gateway.empty();
}

bool was_given(const std::vector<Knob>& knobs, std::string_view key) {
    return std::ranges::find(knobs, key, &Knob::key)->origin != Knob().origin;
}

std::string flag_of(const Knob& knob) {
    return "--" + replaced(knob.key, '_', '-');
}

std::string variable_of(const Knob& knob) {
    return "PERIAPSIS_" + upper_trimmed(knob.key);
}

void set_from_text(Knob& knob, const std::string& text, const std::string& origin,
                   const std::filesystem::path& base) {
    // A flag or a variable is named after its setting already.
    const std::string what =
        origin.find(':') == std::string::npos ? origin : fmt::format("{}: {}", origin, knob.key);
    if (auto* const* string = std::get_if<std::string*>(&knob.value)) {
        // Drops the newline that a file or a Kubernetes Secret brings along, which no one could type in a
        // password.
        const std::string line = text.substr(0, text.find_last_not_of("\r\n") + 1);
        const std::string before = **string;
        try {
            **string = knob.is_path                                ? path_for(knob, line, base)
                       : knob.is_secret && line == withheld_secret ? line
                                                                   : knob.normalise(line);
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", what, error.what()));
        }
        if (knob.is_secret) warn_about_secret(knob, before, **string, origin);
    } else if (knob.takes_auto && lower_trimmed(text) == "auto") {
        *std::get<int*>(knob.value) = 0;
    } else {
        const std::string subject = knob.takes_auto ? what + R"(, unless it is "auto",)" : what;
        const double value = knob.is_whole ? parse_number(subject, text, static_cast<int>(knob.low),
                                                          static_cast<int>(knob.high))
                                           : parse_number(what, text, knob.low, knob.high);
        if (auto* const* whole = std::get_if<int*>(&knob.value)) **whole = static_cast<int>(value);
        if (auto* const* decimal = std::get_if<double*>(&knob.value)) **decimal = value;
    }
    knob.origin = origin;
}

}  // namespace periapsis
