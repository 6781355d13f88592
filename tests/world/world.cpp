#include "tests/world/world.h"

#include <fmt/format.h>

#include <boost/json/parse.hpp>
#include <sstream>

#include "common/os/report.h"
#include "tests/world/insist.h"
#include "tests/world/toy_game.h"

namespace periapsis {
namespace {

constexpr Duration slice = tick_period / 8;

template <typename Loops>
std::vector<DatagramSocket*> open_sockets(FakeNetwork& network, const std::vector<Endpoint>& endpoints,
                                          Loops& loops) {
    std::vector<DatagramSocket*> sockets;
    sockets.reserve(endpoints.size());
    for (const Endpoint endpoint : endpoints)
        sockets.push_back(&loops.emplace_back(network, endpoint).socket);
    return sockets;
}

}  // namespace

class World::FakeStorage final : public Storage {
public:
    explicit FakeStorage(World& world) : world_(world) {}

    bool keeps_rooms() const override { return world_.setup_.keeps_rooms && !world_.setup_.is_gateway; }
    std::vector<std::string> load_rooms(const ResumeRoom& resume) override {
        for (const auto& [code, bytes] : world_.checkpoints) resume(code, bytes);
        return {};
    }
    void save_room(const std::string& code, std::optional<std::string>&& bytes) override {
        if (!world_.setup_.is_gateway) world_.unwritten_[code] = std::move(bytes);
    }
    Bans bans() const override { return world_.bans; }
    void save_bans(const Bans& bans) override { world_.bans = bans; }
    std::string trouble() const override { return world_.is_disk_failing ? "the disk is full" : ""; }

private:
    World& world_;
};

World::Process::Process(World& world, std::vector<Endpoint> its_endpoints, std::optional<Cluster> cluster,
                        std::unique_ptr<WebClient> sidecar)
    : endpoints(std::move(its_endpoints)),
      storage(std::make_unique<FakeStorage>(world)),
      server(
          {{world.setup_.limits, world.catalog_, world.setup_.password, world.setup_.public_address},
           world.identity,
           world.setup_.client_url},
          open_sockets(world.network, endpoints, loops), *storage,
          [&world](const LogLine& line) {
              world.log.push_back(fmt::format("{} {} {}", line.room, line.game, line.text));
          },
          world.now),
      advisor(world.setup_.advisor, world.advisor.system_io()),
      services(server,
               {Access(world.admin_token, "admin.example.org"),
                world.setup_.limits.has_advisor ? &advisor : nullptr, std::move(cluster), std::move(sidecar)},
               [&world] { return world.now; }) {}

TimePoint World::read_clock(Loop& loop, const Stats& stats) {
    loop.busy_until = std::max(loop.busy_until, now);
    const std::uint64_t ticks = stats.ticks.value();
    for (Duration work = work_per_tick * (ticks - std::exchange(loop.ticks_paid, ticks)); work > 0s;) {
        const Duration phase = loop.busy_until.time_since_epoch() % cpu_period;
        const Duration done = std::clamp(cpu_per_period - phase, Duration::zero(), work);
        work -= done;
        loop.busy_until += work > 0s ? cpu_period - phase : done;
    }
    return loop.busy_until + work_per_reading * readings_++;
}

World::World(WorldSetup setup) : secrets(setup.seed), setup_(std::move(setup)), catalog_(all_games()) {
    catalog_.push_back(toy::make_game());
    if (setup_.change_catalog) setup_.change_catalog(catalog_);
    setup_.limits.has_advisor = setup_.advisor.is_on();
    restart_server();
}

void World::restart_server() {
    advisor.forget_writes();
    unwritten_.clear();
    std::vector<Endpoint> endpoints(setup_.is_gateway ? 1 : setup_.shards, listens_at);
    for (std::size_t shard = 0; shard < endpoints.size(); ++shard)
        endpoints[shard].port += static_cast<std::uint16_t>(shard);
    server_.emplace(*this, endpoints, setup_.is_gateway ? std::optional(cluster.kubernetes()) : std::nullopt,
                    nullptr);
}

void World::add_fleet_server(const std::string& name, int room_capacity) {
    const Ip node = server_endpoint.ip + 1 + static_cast<Ip>(cluster.agones.servers.size());
    std::vector<Endpoint> endpoints;
    std::vector<int> ports;
    for (int shard = 0; shard < setup_.shards; ++shard) {
        ports.push_back(7500 - 37 * shard);
        endpoints.push_back({node, static_cast<std::uint16_t>(ports.back())});
    }
    cluster.agones.add(name, to_string(node), ports, room_capacity);
    fleet_.try_emplace(name, *this, endpoints, std::nullopt, cluster.sidecar(name));
}

void World::run_shard(Process& process, std::size_t shard) {
    Loop& loop = process.loops[shard];
    Server& server = process.server;
    const bool is_woken = loop.sleep.wakes_for_traffic &&
                          (loop.traffic_at <= now || server.queues[shard].to_shard.needs_wake());
    if (!is_woken && now < loop.sleep.until) return;
    const auto may_run = [&] {
        const TimePoint start = std::max(now, loop.busy_until);
        return loop.is_running && !is_stalled && start < now + slice &&
               start.time_since_epoch() % cpu_period < cpu_per_period;
    };
    while (may_run()) {
        loop.traffic_at = TimePoint::max();
        readings_ = 0;
        const auto sleep =
            server.shards[shard].run_once([&] { return read_clock(loop, server.stats[shard]); });
        loop.is_running = sleep.has_value();
        loop.sleep = sleep.value_or(Shard::Sleep{});
        // One that is behind with its ticks goes straight on.
        if (loop.sleep.wakes_for_traffic || loop.sleep.until > loop.busy_until) return;
    }
}

void World::run_process(Process& process) {
    for (std::size_t shard = 0; shard < process.loops.size(); ++shard) run_shard(process, shard);
    process.server.poll(now);
    Services& services = process.services;
    if (services.advisor) services.advisor->run_once();
    services.poll(now);
    if (services.membership && std::ranges::none_of(process.loops, &Loop::is_running) &&
        !std::exchange(process.has_left_fleet, true))
        services.membership->leave([] {});
}

void World::run_client(Client& client) const {
    const bool frame_is_due = now >= client.next_frame;
    if (client.is_suspended) return;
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
    client.next_frame += ((now - client.next_frame) / tick_period + 1) * tick_period;
    if (session.playback() != nullptr && session.playback()->draw(now, client.picture)) {
        client.events.insert(client.events.end(), client.picture.events.begin(), client.picture.events.end());
    }
}

void World::write_checkpoints() {
    if (is_disk_failing) return;
    for (auto& [code, bytes] : std::exchange(unwritten_, {})) {
        checkpoints.erase(code);
        if (bytes) checkpoints[code] = std::move(*bytes);
    }
}

void World::step() {
    now += slice;
    advisor.run();
    cluster.run();
    run_process(*server_);
    write_checkpoints();
    for (auto& server : fleet_) run_process(server.second);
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

FindServer World::find_server() {
    return [this, door = front_door](TimePoint) {
        return name_records.empty() ? std::vector{door} : name_records;
    };
}

Client& World::connect(Ip ip, const std::string& identity_key, MatchWatcher* watcher) {
    Client& client = clients.emplace_back();
    client.ip = ip != 0 ? ip : ++last_ip_;
    client.line = {.impairment = impairment, .random = Random(network.last_port + clients.size())};
    client.next_frame = now;
    const auto make_socket = [this, &client] {
        return std::make_unique<ImpairedSocket>(
            client.line, std::make_unique<FakeSocket>(network, Endpoint{client.ip}, client.line.wake_at));
    };
    client.session.emplace(
        SessionConfig{{"play.example.org"}, find_server(), identity_key, make_socket, watcher}, now);
    return client;
}

Client& World::enter(pb::Enter request, const std::string& name, Ip ip) {
    Client& client = connect(ip);
    request.set_name(name);
    client.session->enter(std::move(request));
    const Duration patience = impairment.loss > 0 ? 8s : setup_.is_gateway ? 3s : 1s;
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
    insist(run_until(10s, [&owner] { return owner.is_in(pb::PLAYING); }), "the match starts");
    run_for(200ms);
}

void World::crash(Client& client) {
    clients.remove_if([&client](const Client& other) { return &other == &client; });
}

Swarm& World::launch_swarm(SwarmPlan plan, Ip ip) {
    plan.find_server = find_server();
    Swarm& swarm = swarm_.emplace(std::move(plan), [this, ip](Line& line) {
        return std::make_unique<FakeSocket>(network, Endpoint{ip}, line.wake_at);
    });
    insist(run_until(20s, [&swarm] { return swarm.is_settled(); }), "the swarm settles");
    return swarm;
}

void World::set_dial(const std::string& game, const std::string& name, double value) const {
    const std::vector<Dial>& dials = find_game(catalog_, game).dials();
    const auto dial = std::ranges::find(dials, name, &Dial::name);
    insist(dial != dials.end(), "there is a dial " + name);
    *dial->value = value;
}

HttpReply World::get(const std::string& path, const std::string& authorization) {
    return send({"GET", path, authorization, "127.0.0.1:9777"});
}

boost::json::value World::report(const std::string& name) {
    const HttpReply reply = get("/api/" + name, "Bearer " + admin_token);
    insist(reply.status == 200, "there is a report " + name);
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
    insist(sum.has_value(), "a series starts with " + start);
    return sum.value_or(0);
}

bool World::has_logged(const std::string& words) const {
    return std::ranges::any_of(
        log, [&words](const std::string& line) { return line.find(words) != std::string::npos; });
}

}  // namespace periapsis
