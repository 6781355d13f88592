#include "server/config/settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/address.h"
#include "common/files.h"
#include "common/link/greeting.h"
#include "common/number.h"
#include "server/web/url.h"

namespace periapsis {
namespace {

void check_address(const std::string& text) {
    if (!text.empty()) parse_address(text);
}

void check_admin(const std::string& text) {
    if (lower_trimmed(text) != "off") parse_address(text);
}

void check_host(const std::string& text) {
    if (parse_address(text, 0).port != 0) throw UsageError("takes no port; that is the setting \"port\"");
}

void check_folder(const std::string& text) {
    if (text.empty()) throw UsageError("names no folder");
}

void check_password(const std::string& text) {
    constexpr std::size_t max_bytes = 128;
    if (text.size() > max_bytes) throw UsageError(fmt::format("is longer than {} bytes", max_bytes));
}

void check_url(const std::string& text) {
    if (text.size() > max_client_url_bytes || clean_text(text, max_client_url_bytes) != text)
        throw UsageError(fmt::format("must be one line of up to {} bytes", max_client_url_bytes));
}

void check_log_format(const std::string& text) {
    if (lower_trimmed(text) != "text" && lower_trimmed(text) != "json")
        throw UsageError("must be text or json");
}

void check_model(const std::string& text) {
    if (text.empty() || clean_text(text, 100) != text)
        throw UsageError("must be a name of up to 100 characters, with no stray spaces");
}

void check_service_url(const std::string& text) {
    parse_service_url(text);
}

// A file is checked when it is read.
void check_nothing(const std::string& /*text*/) {}

Knob number(const char* key, int& value, double low, double high, const char* help) {
    return {.key = key, .value = &value, .help = help, .low = low, .high = high};
}

Knob text(const char* key, std::string& value, const char* placeholder, void (*check)(const std::string&),
          const char* help) {
    return {.key = key, .value = &value, .help = help, .placeholder = placeholder, .check = check};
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
        text("bind", settings.bind, "HOST", check_host, "The IPv4 address to listen on"),
        text("admin", settings.admin, "HOST:PORT", check_admin,
             "The HTTP port for the dashboard, periapsis-ctl and metrics, or \"off\""),
        text("state_dir", settings.state_dir, "DIR", check_folder,
             "The folder for the identity key, the admin token, bans and rooms"),
        text("identity_file", settings.identity_file, "FILE", check_nothing,
             "An identity.toml that a whole fleet shares, in place of the state folder's"),
        text("public_address", settings.public_address, "HOST[:PORT]", check_address,
             "The address that goes in invites"),
        secret(text("password", settings.password, "TEXT", check_password,
                    "Players must give it, if it is set")),
        text("client_url", settings.client_url, "URL", check_url,
             "Where a player whose game is too old gets a new one"),
        text("log_format", settings.log_format, "text|json", check_log_format,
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
        number("max_name_characters", limits.max_name_characters, 8, max_name_characters,
               "Longer names are cut"),
        number("seat_hold_s", limits.seat_hold_s, 1, 3600, "Seconds that a dropped player's seat is kept"),
        number("idle_room_s", limits.idle_room_s, 0, 604800,
               "Seconds after which a room where no one does anything closes; 0 for never"),
        number("drain_s", limits.drain_s, 1, 86400, "Seconds that a drain waits for the last match"),
        secret(also({"TYPESAFE_API_KEY"},
                    text(
                        "advisor_key", advisor.key, "TEXT", [](const std::string& key) { tidy_key(key); },
                        "A TypeSafe key, which turns the advisor on"))),
        text("advisor_key_file", advisor.key_file, "FILE", check_nothing, "A file that holds that key"),
        also({"TYPESAFE_BASE_URL"},
             text("advisor_url", advisor.url, "URL", check_service_url, "Where the advisor is")),
        also({"TYPESAFE_MODEL", "TYPESAFE_DEFAULT_MODEL"},
             text("advisor_model", advisor.model, "NAME", check_model, "The model to ask")),
        decimal("advisor_hourly_usd", advisor.hourly_usd, 0, 10000,
                "Dollars that advice may cost in any hour"),
        decimal("advisor_daily_usd", advisor.daily_usd, 0, 10000, "The same in any 24 hours"),
        decimal("advisor_usd_per_million_tokens", advisor.usd_per_million_tokens, 0.001, 1000,
                "The price of its input"),
        also({"AGONES_SDK_HTTP_PORT"}, number("agones_port", fleet.agones_port, 0, 65535,
                                              "The port of Agones's sidecar, or 0 outside a fleet")),
        text("gateway", fleet.gateway, "FLEET", check_kubernetes_name,
             "Hold no rooms, and send players on to this Agones fleet"),
        text("kubernetes_url", fleet.kubernetes_url, "URL", check_service_url,
             "Where a gateway finds the Kubernetes API"),
        text("kubernetes_account", fleet.kubernetes_account, "DIR", check_folder,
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
    if (lower_trimmed(settings.admin) == "off") return std::nullopt;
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

void set_from_text(Knob& knob, const std::string& text, const std::string& origin) {
    // A flag or a variable is named after its setting already.
    const std::string what =
        origin.find(':') == std::string::npos ? origin : fmt::format("{}: {}", origin, knob.key);
    if (auto* const* string = std::get_if<std::string*>(&knob.value)) {
        // The line's end that a file or a Kubernetes Secret brings along could never be typed.
        const std::string line = text.substr(0, text.find_last_not_of("\r\n") + 1);
        try {
            knob.check(line);
        } catch (const UsageError& error) {
            throw UsageError(fmt::format("{}: {}", what, error.what()));
        }
        **string = line;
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
