// Replays, checkpoints, invites, admin requests, and the replies of the advisor and of Kubernetes.
#include <zstd.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <sstream>

#include "client/net/invite.h"
#include "common/base/text.h"
#include "common/games/wave_defence.h"
#include "common/replay/reader.h"
#include "common/replay/writer.h"
#include "server/advisor/protocol.h"
#include "server/http/client.h"
#include "server/http/read_request.h"
#include "server/rooms/checkpoint.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/phases.h"
#include "server/tools/simulate.h"
#include "tests/fuzz/targets.h"
#include "tests/world/world.h"

namespace periapsis::fuzz {
namespace {

std::string packed_replay(std::string_view input) {
    const auto number = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
    };
    std::string file = std::string(replay_magic) + number(replay_version);
    for (const Piece& block : pieces_of(input, 4)) {
        std::string packed(ZSTD_compressBound(block.bytes.size()), '\0');
        packed.resize(ZSTD_compress(packed.data(), packed.size(), block.bytes.data(), block.bytes.size(), 1));
        file += number(packed.size()) + number(block.manner) + packed;
    }
    return file;
}

int count_frames(std::string_view input) {
    int frames = 0;
    try {
        ReplayReader reader(std::make_unique<std::istringstream>(
            input.starts_with(replay_magic) ? std::string(input) : packed_replay(input)));
        Picture picture{std::make_shared<MatchInfo>(reader.header().match)};
        ReplayFrame last;
        for (ReplayFrame frame; reader.read(frame); last = frame, ++frames) {
            if (last.view.tables.empty()) continue;
            interpolate(picture.match->schema, last.view, frame.view, 0.4, picture.view, {&frame.view, 2});
            picture.tick = frame.tick;
            picture.events = frame.events;
            take_in(picture, last.view);
        }
        reader.rewind_to(reader.last_moment());
        reader.read(last);
    } catch (const ReplayError&) {
        // What came before the fault still counts.
    }
    return frames;
}

// A replay's blocks are fuzzed unpacked, since almost any change to a packed one only fails its checksum.
std::vector<std::string> replay_seeds() {
    std::vector<std::string> seeds;
    for (const auto& game : all_games()) {
        const ReplayHeader header{
            {1, game->info().id, game->info().schema, shared_dials(*game)}, 0, {{{"Ada"}, {"Bo"}}, {0}}};
        ReplayWriter writer(header);
        const std::string bot = game->info().bots.front().value;
        simulate(*game, {.bots = {bot, bot},
                         .watch = [&](Tick tick, const View& view, const std::vector<Event>& events) {
                             if (tick > 200 && tick <= 210) writer.add({tick, view, events, header.roster});
                         }});
        writer.flush();
        const std::string file = writer.take_bytes();
        std::string seed;
        for (std::string_view rest = std::string_view(file).substr(replay_magic.size() + 4); !rest.empty();) {
            const std::string_view packed =
                rest.substr(8, ZSTD_findFrameCompressedSize(rest.data() + 8, rest.size() - 8));
            std::string block(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
            ZSTD_decompress(block.data(), block.size(), packed.data(), packed.size());
            seed += piece(rest[4], block);
            rest.remove_prefix(8 + packed.size());
        }
        insist(count_frames(seed) == 10 && count_frames(file) == 10, "a replay's seed is read whole");
        seeds.insert(seeds.end(), {seed, file});
    }
    return seeds;
}

void read_replay(std::string_view input) {
    count_frames(input);
}

std::vector<std::string> checkpoint_seeds() {
    World world;
    std::vector<std::string> seeds;
    for (const std::string& game : scripted_games()) {
        const std::vector<Client*> party = world.gather(game, 2);
        world.ask(*party[0], remove_request(party[2]->state().member));
        seeds.push_back(world.checkpoints.at(party[0]->code()));
        world.start_playing(*party[0]);
        seeds.push_back(world.checkpoints.at(party[0]->code()));
    }
    for (const char* mode : {"waves", "beacons"}) {
        Client& player = world.enter(to_create("wave-defence"));
        world.ask(player, option_request("mode", mode));
        world.start_playing(player);
        player.session->inputs().give(0, {wave_defence::autoplay_command, {1}});
        const auto saved = [&] { return world.checkpoints.at(player.code()); };
        insist(world.run_until(3min, [&saved] { return saved().find("offer_0") != std::string::npos; }),
               "a wave is won");
        seeds.push_back(saved());
    }
    // It throws for one that the target would only turn away.
    for (const std::string& seed : seeds) restore_room(seed, all_games(), Limits(), world.now);
    return seeds;
}

void resume_checkpoint(std::string_view input) {
    static const Catalog catalog = all_games();
    const Limits limits;
    const TimePoint now = TimePoint() + 24h;
    std::optional<Room> restored;
    try {
        restored = restore_room(input, catalog, limits, now);
    } catch (const std::runtime_error&) {
        return;
    }
    Room& room = restored.value();
    for (const Member& member : std::vector(room.members)) mark_back(room, member.id);
    if (!room.match) start_match(room);
    std::vector<Event> events;
    for (Tick tick = 0; tick < preroll_ticks + 10 && room.match; ++tick)
        run_tick(room, std::vector<Input>(room.seats.size()), events, now);
    room_notice(room, now);
    summary_of(room);
    restore_room(save_room(room, now), catalog, limits, now);
}

std::vector<std::string> invite_seeds() {
    const std::string written = to_string(Invite{{"play.example.org"}, "K7XF"});
    return {written, "Come: <" + upper_trimmed(to_string(Invite{{"192.0.2.1", 7800}, "AB3DK7XF"})) + ">.",
            "ｋ７ｘｆ", "example.org:80"};
}

void read_invite(std::string_view input) {
    insist(clean_text(clean_text(input, 20), 20) == clean_text(input, 20), "clean text stays as it is");
    std::optional<std::string> written;
    try {
        written = to_string(parse_invite(input));
    } catch (const UsageError&) {
        // Few inputs are invites.
    }
    insist(!written || (has_invite(input) && to_string(parse_invite(*written)) == written),
           "an invite reads back as it was written");
    try {
        confusable_skeleton(clean_text(input, 20));
        input.size() % 2 == 0 ? void(parse_code(input)) : void(parse_address(input));
    } catch (const UsageError&) {
        return;
    }
}

std::vector<std::string> http_seeds() {
    const std::string post = "POST /api/say HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer 0123\r\n";
    const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
    return {
        "GET /metrics?x=1 HTTP/1.0\r\nOrigin: null\r\nX: folded\r\n line\r\n\r\n",
        post + "Content-Length: 2\r\n\r\n{}", chunked + "1;a=\"b\"\r\n{\r\n1\r\n}\r\n0\r\nX: trailer\r\n\r\n",
        post + "X: " + std::string(8000, 'x') + "\r\nContent-Length: 4096\r\n\r\n" + std::string(4096, 'x'),
        chunked + "1;a=" + std::string(13'000, 'x')};
}

void read_http(std::string_view input) {
    const auto outcome = read_request(input);
    insist(outcome || input.size() < max_http_request_bytes, "a request ends within its limit");
    const HttpRequest* request = outcome ? std::get_if<HttpRequest>(&*outcome) : nullptr;
    insist(request == nullptr || (request->body.size() <= max_http_body_bytes &&
                                  input.find("\r\n\r\n") <= max_http_header_bytes - 4),
           "a request that is taken is within its limits");
}

std::vector<std::string> admin_seeds() {
    std::vector<std::string> seeds;
    const auto add = [&seeds](const char* method, const std::string& path, const std::string& body) {
        seeds.push_back(piece(0, method) + piece(0, path) + piece(0, "Bearer 0123456789abcdef") +
                        piece(0, "localhost:9777") + piece(0, "") + piece(0, body));
    };
    World world;
    const std::string code = world.enter(to_create("near-miss", true)).code();
    for (const char* path : {"/", "/healthz", "/metrics", "/lobbies", "/api/status", "/api/rooms",
                             "/api/players", "/api/bans", "/api/history", "/api/advisor"})
        add("GET", path, "");
    add("GET", "/api/picture/" + code, "");
    for (const char* name : {"kick", "ban", "unban", "say", "close", "drain", "link", "sign-in"}) {
        for (const std::string& argument : {code, code + "-1", std::string("192.0.2.9")})
            add("POST", std::string("/api/") + name, R"({"argument": ")" + argument + "\"}");
    }
    return seeds;
}

void ask_admin(std::string_view input) {
    // Its room has the code that the seeds name, since every world draws the same secrets.
    World world({.limits = {.max_players = 2}});
    world.enter(to_create("near-miss", true));
    std::vector<Piece> fields = pieces_of(input, 6);
    fields.resize(6);
    const auto field = [&fields](int index) { return std::string(fields[index].bytes); };
    const HttpReply reply = world.send({field(0), field(1), field(2), field(3), field(4), field(5)});
    insist(reply.status < 500, "no request is the server's fault");
    if (reply.content_type == "application/json") boost::json::parse(reply.body);
    insist(field(2).find(world.admin_token) != std::string::npos || !field(1).starts_with("/api/") ||
               reply.status >= 400,
           "the API needs the token");
    world.run_for(10ms);
}

std::vector<std::string> reply_seeds() {
    const std::string question = write_request({.state = "{}", .options = {3, {"hold", "{}"}}}, "jev-latest");
    const stand_in::Response advice = stand_in::answer(
        {"POST", "/v1/systemone", "Bearer key", "application/json", question}, "key", "first");
    stand_in::Agones agones;
    const RoomSummary room{.code = "ACDEK7XF", .game = "near-miss", .humans = 1, .free_seats = 1};
    const std::array rooms{&room};
    stand_in::Agones::Status& status = agones.add("a", "192.0.2.1", {7000}, 4).status;
    status.labels.insert({{"agones.dev/sdk-id", "ACDE"}, {"agones.dev/sdk-identity", "x"}});
    status.annotations["agones.dev/sdk-open-rooms"] = write_open_rooms(rooms);
    const HttpRequest list{"GET", "/apis/agones.dev/v1/namespaces/default/gameservers",
                           std::string("Bearer ") + stand_in::Agones::token};
    return {piece(200, advice.body),
            piece(429 - 256, R"({"detail": [{"msg": "slow down"}]})") + piece(0, "1500") +
                piece(0, "Fri, 01 Jan 2027 00:00:10 GMT"),
            piece(200, agones.ask_kubernetes(list).body)};
}

void read_web_reply(std::string_view input) {
    std::vector<Piece> parts = pieces_of(input, 3);
    parts.resize(3);
    const unsigned status = parts[0].manner < 200 ? parts[0].manner + 256 : parts[0].manner;
    const std::string body(parts[0].bytes);
    const Reading reading = read_reply({.status = status, .body = body}, 3, "sk-secret");
    insist(reading.outcome != Outcome::answered || (reading.choice >= 0 && reading.choice < 3 &&
                                                    reading.confidence >= 0 && reading.confidence <= 1),
           "an answer is one that was offered");
    insist((reading.cause + " " + reading.model).find("sk-secret") == std::string::npos,
           "the key is never repeated");
    const Duration wait =
        read_retry_after(std::string(parts[1].bytes), std::string(parts[2].bytes), 1'798'761'600)
            .value_or(0s);
    insist(wait >= 0s && wait <= 1h, "a rest is up to an hour");
    try {
        FleetView view("x");
        view.replace(read_records({.status = status, .body = body}), {});
        view.take_seat("near-miss", "");
        view.figures();
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace

std::vector<Target> text_and_file_targets() {
    return {{"replays", replay_seeds, read_replay}, {"checkpoints", checkpoint_seeds, resume_checkpoint},
            {"invites", invite_seeds, read_invite}, {"http", http_seeds, read_http},
            {"admin", admin_seeds, ask_admin},      {"replies", reply_seeds, read_web_reply}};
}

}  // namespace periapsis::fuzz
