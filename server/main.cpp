// periapsis-server
#include <fmt/core.h>

#include <cstdlib>

#include "common/program.h"
#include "server/config/config_file.h"
#include "server/serve.h"

namespace {

// An empty variable counts as unset, since that is what a compose file passes for one.
std::optional<std::string> variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program(
        "periapsis-server",
        "Hosts Periapsis rooms. Each setting is also a variable, such as PERIAPSIS_MAX_PLAYERS, and a key\n"
        "in the config file, such as max_players. A flag beats the environment, which beats the file.",
        "  periapsis-server\n"
        "  periapsis-server --port 7800 --public-address play.example.org:7800\n"
        "  periapsis-server --print-config > periapsis.toml\n"
        "  periapsis-server --config periapsis.toml");
    std::optional<std::string> config = variable("PERIAPSIS_CONFIG");
    bool prints_config = false;
    program.add({"--config", "FILE", "A TOML file of settings and tuning dials"}, config);
    program.add({"--print-config", "", "Print every setting and dial as TOML, and exit"}, prints_config);

    bool is_practice = false;
    program.add({"--practice", "", "Run as the game client's own server, ignoring all settings"},
                is_practice);

    const Catalog catalog = all_games();
    Settings settings;
    std::vector<Knob> knobs = list_knobs(settings, catalog);
    std::vector<std::optional<std::string>> flags(knobs.size());
    for (std::size_t i = 0; i < knobs.size() && knobs[i].table.empty(); ++i) {
        const Knob& knob = knobs[i];
        const std::string usual = value_text(knob) == "\"\"" ? "" : fmt::format(" ({})", value_text(knob));
        program.add({flag_of(knob), knob.placeholder, knob.help + usual}, flags[i]);
    }

    return program.run(argc, argv, [&] {
        if (is_practice) return serve_practice(catalog);
        if (config) load_config(*config, knobs);
        for (std::size_t i = 0; i < knobs.size() && knobs[i].table.empty(); ++i) {
            Knob& knob = knobs[i];
            if (const auto text = variable(variable_of(knob))) set_from_text(knob, *text, variable_of(knob));
            if (const auto& text = flags[i]) set_from_text(knob, *text, flag_of(knob));
        }
        if (prints_config) return fmt::print("{}", print_config(knobs));
        serve(settings, catalog);
    });
}
