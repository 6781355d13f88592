// periapsis-server
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/os/program.h"
#include "server/config/config_file.h"
#include "server/config/cores.h"
#include "server/config/sources.h"
#include "server/serve.h"
#include "server/state/folder.h"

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
    std::optional<std::string> config;
    bool prints_config = false;
    program.add({"--config", "FILE", "A TOML file of settings and tuning dials"}, config);
    program.add({"--print-config", "", "Print every setting and dial as TOML, and exit"}, prints_config);

    bool makes_identity = false;
    program.add({"--new-identity", "", "Make a key for a state folder that has lost its own, and exit"},
                makes_identity);

    const Catalog catalog = all_games();
    Settings settings;
    std::vector<Knob> knobs = list_knobs(settings, catalog);
    Flags flags;
    for (const Knob& knob : knobs) {
        if (!knob.table.empty()) continue;
        const std::string usual = value_text(knob) == "\"\"" ? "" : fmt::format(" ({})", value_text(knob));
        program.add({flag_of(knob), knob.placeholder, knob.help + usual}, flags[knob.key]);
    }

    return program.run(argc, argv, [&] {
        read_settings(knobs, config, flags);
        const std::vector<std::string> warnings = check_for_mistakes(knobs, flags);
        if (prints_config) {
            for (const std::string& warning : warnings)
                fmt::print(stderr, "periapsis-server: {}\n", clean_text(warning, 600));
            fmt::print("{}", print_config(knobs));
            if (std::fflush(stdout) != 0)
                throw std::system_error(errno, std::generic_category(), "cannot write the config");
            return;
        }
        if (makes_identity)
            return fmt::print("identity: {}\n", fingerprint(renew_identity(settings.state_dir).public_key()));
        if (!settings.fleet.gateway.empty() && (settings.shards != 1 || settings.fleet.agones_port != 0))
            throw UsageError(
                "a gateway has one shard and no agones_port; for more capacity, run more gateways");
        settings.limits.has_advisor = settings.advisor.is_on();
        const double cores = usable_cores();
        // A part of a core is no use to a further shard, which would be paused.
        if (settings.shards == 0) settings.shards = std::clamp(static_cast<int>(cores), 1, max_shards);
        settings.limits.cores_per_shard = std::min(1.0, cores / settings.shards);
        serve(settings, catalog, warnings);
    });
}
