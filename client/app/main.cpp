// periapsis
#include "client/app/app.h"
#include "client/games/catalog.h"
#include "client/net/lobby.h"
#include "client/platform/platform.h"
#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/link/host.h"
#include "common/os/program.h"

int main(int argc, char** argv) {
    using namespace periapsis;
    prepare_process();
    Program program("periapsis", "The Periapsis game.",
                    "  periapsis\n"
                    "  periapsis periapsis://play.example.org/K7XF\n"
                    "  periapsis --server play.example.org --name Ada --quick black-hole\n"
                    "  periapsis --practice black-hole");
    std::optional<std::string> invite;
    std::optional<std::string> server;
    std::optional<std::string> name;
    std::optional<std::string> quick;
    std::optional<std::string> practice;
    program.add({"invite", "INVITE", "Join the room at periapsis://HOST[:PORT]/CODE"}, invite);
    program.add({"--server", "HOST[:PORT]", "The server (the last one used)"}, server);
    program.add({"--name", "NAME", "Your name, of up to 20 characters"}, name);
    program.add({"--quick", "GAME", "Go straight into a public match"}, quick);
    program.add({"--practice", "GAME", "Go straight into a match against bots, offline"}, practice);

    std::optional<std::string> replay;
    program.add({"--replay", "FILE", "Watch a replay"}, replay);

    program.on_failure([](const std::string& cause) { show_failure(as_sentence(cause)); });
    return program.run(argc, argv, [&] {
        if ((invite ? 1 : 0) + (quick ? 1 : 0) + (practice ? 1 : 0) + (replay ? 1 : 0) > 1) {
            throw UsageError("give only one of an invite, --quick, --practice and --replay");
        }
        Launch launch{.is_practice = practice.has_value(), .replay = replay};
        if (name) launch.name = clean_name(*name);
        // An invite also names its server.
        if (server && has_invite(*server) && !invite && !quick && !practice)
            invite = std::exchange(server, std::nullopt);
        if (server)
            launch.server = has_invite(*server) ? parse_invite(*server).address : parse_address(*server);
        if (quick) launch.enter = to_quick_match(parse_game(*quick));
        if (practice) launch.enter = to_create(parse_game(*practice));
        if (invite) {
            const Invite room = parse_invite(*invite);
            if (launch.server.value_or(room.address) != room.address)
                throw UsageError("the invite is for another server than --server");
            launch.server = room.address;
            launch.enter = to_join(room.code);
        }
        require_enet_seam();
        run_window(launch);
    });
}
