#include "tests/system/world.h"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <sstream>

#include "common/report.h"
#include "tests/system/toy_game.h"

namespace periapsis {
namespace {

constexpr Duration slice = tick_period / 8;

Directory::Log log_into(std::vector<std::string>& lines) {
    return [&lines](const LogLine& line) {
        lines.push_back(fmt::format("{} {} {}", line.room, line.game, line.text));
    };
}

}  // namespace

World::Loop::Loop(World& world, std::size_t index, Post& its_post, Stats& stats)
    : post(its_post),
      shard({world.setup_.limits, world.catalog_, world.identity, world.setup_.public_address,
             world.setup_.client_url, world.setup_.keeps_rooms},
            std::make_unique<FakeSocket>(
                world.network,
                Endpoint{server_endpoint.ip, static_cast<std::uint16_t>(server_endpoint.port + index)},
                traffic_at),
            post, stats, [&world] { return world.now + world.work_per_reading * world.readings_++; }) {}

World::Server::Server(World& world)
    : posts(world.setup_.shards),
      stats(world.setup_.shards),
      directory(world.setup_.limits, world.setup_.password, posts, log_into(world.log),
                [&world](const std::string& code, std::optional<std::string> bytes) {
                    world.checkpoints.erase(code);
                    if (bytes) world.checkpoints[code] = std::move(*bytes);
                }),
      service(world.setup_.advisor, world.advisor.surroundings()),
      advisor(service, posts, log_into(world.log)),
      routes({world.catalog_, world.setup_.limits, stats, directory, log_into(world.log),
              [&world](const Bans& bans) { world.bans = bans; }, world.now, "",
              world.setup_.limits.has_advisor ? &advisor : nullptr},
             Access(world.admin_token, "admin.example.org")) {
    directory.bans() = world.bans;
    for (std::size_t index = 0; index < posts.size(); ++index)
        loops.emplace_back(world, index, posts[index], stats[index]);
    std::size_t dealt = 0;
    for (const auto& [code, bytes] : world.checkpoints)
        loops[dealt++ % loops.size()].shard.resume_room(code, bytes);
}

World::World(WorldSetup setup) : setup_(std::move(setup)), catalog_(all_games()) {
    catalog_.push_back(toy::make_game());
    setup_.limits.has_advisor = setup_.advisor.is_on();
    server_.emplace(*this);
}

void World::restart_server() {
    advisor.forget_writes();
    server_.emplace(*this);
}

void World::run_server() {
    Server& server = *server_;
    for (Loop& loop : server.loops) {
        const bool is_woken =
            loop.sleep.wakes_for_traffic && (loop.traffic_at <= now || loop.post.to_shard.needs_bell());
        if (!loop.is_running || is_stalled || (!is_woken && now < loop.sleep.until)) continue;
        loop.traffic_at = TimePoint::max();
        readings_ = 0;
        const auto sleep = loop.shard.run_once();
        loop.is_running = sleep.has_value();
        loop.sleep = sleep.value_or(Shard::Sleep{});
    }
    server.directory.run_once(now);
    advisor.run();
    server.advisor.run_once();
    server.routes.tend(now);
    if (server.directory.has_drained(now) && !std::exchange(server.has_drained, true)) shut_server_down();
}

void World::run_client(Client& client) const {
    const bool frame_is_due = now >= client.next_frame;
    if (!frame_is_due && now < client.line.wake_at && now < client.session->next_send_at()) return;
    client.line.wake_at = TimePoint::max();
    Session& session = *client.session;
    session.update(now);
    for (const pb::Notice& notice : session.take_notices()) {
        if (notice.has_refusal()) client.refusal = notice.refusal();
        if (notice.has_announcement()) client.announcements.push_back(notice.announcement());
        if (notice.has_news()) client.news.push_back(notice.news());
        if (notice.has_room_list()) client.list = notice.room_list();
        if (notice.has_command_result()) client.command_results.push_back(notice.command_result());
    }
    if (!frame_is_due) return;
    client.next_frame += tick_period;
    if (session.playback() != nullptr && session.playback()->draw(now, client.picture)) {
        client.events.insert(client.events.end(), client.picture.events.begin(), client.picture.events.end());
    }
}

void World::step() {
    now += slice;
    run_server();
    for (Client& client : clients) run_client(client);
    if (swarm_) swarm_->update(now);
}

void World::run_for(Duration length) {
    for (const TimePoint end = now + length; now < end;) step();
}

bool World::run_until(Duration limit, const std::function<bool()>& condition) {
    for (const TimePoint end = now + limit; now < end && !condition();) step();
    return condition();
}

Client& World::connect(Ip ip, const std::string& identity_key) {
    Client& client = clients.emplace_back();
    client.ip = ip != 0 ? ip : ++last_ip_;
    client.line = {.impairment = impairment, .random = Random(network.last_port + clients.size())};
    client.next_frame = now;
    const auto make_wire = [this, &client] {
        return std::make_unique<ImpairedWire>(
            client.line, std::make_unique<FakeSocket>(network, Endpoint{client.ip}, client.line.wake_at));
    };
    client.session.emplace(SessionConfig{{"play.example.org"}, server_endpoint, identity_key, make_wire},
                           now);
    return client;
}

Client& World::enter(pb::Enter request, const std::string& name, Ip ip) {
    Client& client = connect(ip);
    request.set_name(name);
    client.session->enter(std::move(request));
    const Duration patience = impairment.loss > 0 ? 8s : 1s;
    run_until(patience, [&client] { return client.state().room || !client.trouble().empty(); });
    return client;
}

std::string World::ask(Client& client, const pb::Request& request) {
    client.refusal.Clear();
    client.session->request(request);
    run_for(100ms);
    return client.refusal.reason();
}

std::vector<Client*> World::gather(const std::string& game, int guests) {
    std::vector<Client*> party{&enter(to_create(game), "Owner")};
    for (int guest = 1; guest <= guests; ++guest) {
        party.push_back(&enter(to_join(party.front()->code()), fmt::format("Guest {}", guest)));
    }
    run_for(100ms);
    return party;
}

void World::start_playing(Client& owner) {
    owner.session->request(start_request());
    REQUIRE(run_until(10s, [&owner] { return owner.is_in(pb::PLAYING); }));
    run_for(200ms);
}

void World::crash(Client& client) {
    clients.remove_if([&client](const Client& other) { return &other == &client; });
}

Swarm& World::launch_swarm(SwarmPlan plan, Ip ip) {
    plan.server = server_endpoint;
    Swarm& swarm = swarm_.emplace(std::move(plan), [this, ip](Line& line) {
        return std::make_unique<FakeSocket>(network, Endpoint{ip}, line.wake_at);
    });
    REQUIRE(run_until(20s, [&swarm] { return swarm.is_settled(); }));
    return swarm;
}

void World::set_dial(const std::string& game, const std::string& name, double value) const {
    const std::vector<Dial>& dials = find_game(catalog_, game).dials();
    const auto dial = std::ranges::find(dials, name, &Dial::name);
    REQUIRE(dial != dials.end());
    *dial->value = value;
}

HttpReply World::get(const std::string& path, const std::string& authorization) {
    return send({"GET", path, authorization, "127.0.0.1:9777"});
}

boost::json::value World::report(const std::string& name) {
    const HttpReply reply = get("/api/" + name, "Bearer " + admin_token);
    REQUIRE(reply.status == 200);
    return boost::json::parse(reply.body);
}

HttpReply World::command(const std::string& name, const std::string& argument) {
    HttpReply reply = send({"POST", "/api/" + name, "Bearer " + admin_token, "127.0.0.1:9777", "",
                            to_json(boost::json::object{{"argument", argument}})});
    run_for(100ms);
    return reply;
}

double World::metric(const std::string& start) {
    std::istringstream text(get("/metrics").body);
    std::optional<double> sum;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("periapsis_" + start))
            sum = sum.value_or(0) + std::stod(line.substr(line.rfind(' ')));
    }
    REQUIRE_MESSAGE(sum.has_value(), "no series starts with ", start);
    return sum.value_or(0);
}

bool World::has_logged(const std::string& words) const {
    return std::ranges::any_of(
        log, [&words](const std::string& line) { return line.find(words) != std::string::npos; });
}

}  // namespace periapsis
