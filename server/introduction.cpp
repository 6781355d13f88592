#include "server/serve.h"

#include <fmt/format.h>

#include "common/base/version.h"
#include "common/link/keys.h"
#include "server/http/url.h"

namespace periapsis {
namespace {

Address address_for_players(const Settings& settings, Endpoint game) {
    if (!settings.public_address.empty()) return parse_address(settings.public_address, game.port);
    return {game.ip == 0 ? "<this machine's address>" : parse_address(settings.bind).host, game.port};
}

}  // namespace

std::vector<LogLine> introduction(const Settings& settings, Endpoint game, const std::string& public_key) {
    std::vector<LogLine> lines;
    const auto say = [&lines](std::string text) { lines.push_back({.text = std::move(text)}); };
    const bool is_gateway = !settings.fleet.gateway.empty();
    const bool is_front_door = is_gateway || !is_in_fleet(settings);

    say(fmt::format("periapsis-server {} is listening on UDP {}", release, to_string(game)));
    if (settings.shards > 1 && is_front_door)
        say(fmt::format("{} shards: the firewall must let in UDP ports {} to {}", settings.shards, game.port,
                        game.port + settings.shards - 1));
    if (is_gateway) say("the gateway to the fleet " + settings.fleet.gateway);
    if (is_front_door)
        say(fmt::format("to play: periapsis --server {} ({})", to_string(address_for_players(settings, game)),
                        settings.password.empty() ? "no password" : "with the password"));
    if (const auto admin = admin_address(settings))
        say(fmt::format(
            "dashboard: http://{}:{}/ (\"periapsis-ctl dashboard\" prints a link that signs you in)",
            admin->host, admin->port));
    say("identity: " + fingerprint(public_key));
    if (settings.state_dir == off) say("state_dir is off, so nothing outlives this run");
    if (const AdvisorSettings& advisor = settings.advisor; advisor.is_on())
        say(fmt::format("advisor: {} at {}, for up to ${} an hour and ${} a day", advisor.model,
                        parse_service_url(advisor.url).authority, advisor.hourly_usd, advisor.daily_usd));
    if (is_in_fleet(settings) && settings.identity_file.empty())
        lines.push_back(
            {.level = LogLine::Level::warning,
             .text = "a gateway and its servers work together only if all have the same identity_file"});
    return lines;
}

}  // namespace periapsis
