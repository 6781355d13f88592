// The server's settings, each declared once for its flag, its variable and its key in the file.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "common/os/address.h"
#include "server/base/limits.h"
#include "server/config/advisor_settings.h"
#include "server/games/catalog.h"

namespace periapsis {

constexpr int max_shards = 16;
constexpr std::uint16_t default_admin_port = 9777;

// Turns the admin port or the state folder off.
constexpr std::string_view off = "off";
// What --print-config writes in place of a secret. The server does not start until it has been replaced.
constexpr std::string_view withheld_secret = "(not shown: put it back before you load this)";

struct FleetSettings {
    // 0 outside a fleet.
    int agones_port = 0;
    // The fleet's name, if this is its gateway.
    std::string gateway;
    std::string kubernetes_url = "https://kubernetes.default.svc";
    std::string kubernetes_account = "/var/run/secrets/kubernetes.io/serviceaccount";
};

struct Settings {
    int port = default_port;
    // 0 means one shard for each core.
    int shards = 1;
    std::string bind = "0.0.0.0";
    std::string admin = "127.0.0.1:" + std::to_string(default_admin_port);
    // "off" to keep nothing.
    std::string state_dir;
    std::string identity_file;
    std::string public_address;
    std::string password;
    std::string client_url;
    std::string log_format = "text";
    Limits limits;
    AdvisorSettings advisor;
    FleetSettings fleet;
};

// Throws a UsageError.
void check_kubernetes_name(const std::string& text);

// Nothing if the admin port is off.
std::optional<Address> admin_address(const Settings& settings);
// Whether this process is a server in a fleet, or a fleet's gateway.
bool is_in_fleet(const Settings& settings);

// One value that an operator can give: a setting or a dial.
struct Knob {
    // The TOML table: empty for a setting, the game's for a dial.
    std::string table;
    std::string key;
    std::variant<int*, double*, std::string*> value;
    std::string help;
    double low = 0;
    double high = 0;
    bool is_whole = true;
    // A whole number that may also be "auto", which is kept as 0.
    bool takes_auto = false;
    // What --help shows for a text's value.
    std::string placeholder = "N";
    // Returns a text value in its canonical form, or throws a UsageError if it is invalid.
    std::string (*normalise)(const std::string&) = nullptr;
    bool is_path = false;
    // An empty variable or flag is an error, since the default could leave the server open or lose its state.
    bool needs_value = false;
    bool is_secret = false;
    // Other programs' names for the variable. Our own variable beats them, and a later alias beats an earlier
    // one.
    std::vector<std::string> aliases;
    // Where its value came from.
    std::string origin = "default";
    // Warnings about that value, which is accepted all the same.
    std::vector<std::string> warnings;
};

// Lists the settings, then each game's dials. The knobs point into the arguments.
std::vector<Knob> list_knobs(Settings& settings, const Catalog& catalog);

bool was_given(const std::vector<Knob>& knobs, std::string_view key);
std::string flag_of(const Knob& knob);
std::string variable_of(const Knob& knob);

// Throws a UsageError that starts with `origin` if the value does not suit the knob. A relative path starts
// from `base`.
void set_from_text(Knob& knob, const std::string& text, const std::string& origin,
                   const std::filesystem::path& base = {});

}  // namespace periapsis
