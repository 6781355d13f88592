// Real shards, directory and client sessions, on a fake network and a fake clock.
#pragma once

#include <boost/json/value.hpp>
#include <list>

#include "client/net/lobby.h"
#include "client/net/session.h"
#include "client/swarm/swarm.h"
#include "server/services.h"
#include "tests/world/fake_advisor.h"
#include "tests/world/fake_cluster.h"
#include "tests/world/fake_network.h"
#include "tests/world/seeded_secrets.h"

namespace periapsis {

constexpr Endpoint server_endpoint{0xC6336401, default_port};
// Not loopback, so the limits on an address hold.
constexpr Ip household_ip = 0xCB007101;

struct Client {
    const SessionState& state() const { return session->state(); }
    // Both need it to be in a room.
    const pb::RoomState& room() const { return state().room.value(); }
    std::string code() const { return room().code(); }
    std::vector<int> seats() const { return seats_of(room(), state().member); }
    bool is_in(pb::Phase phase) const { return state().room && room().phase() == phase; }
    // Why its session ended, or else why its latest request was refused, or else empty.
    std::string trouble() const { return state().ending ? state().ending->reason : refusal.reason(); }

    Ip ip = 0;
    Line line;
    std::optional<Session> session;
    Picture picture;
    TimePoint next_frame;
    // Its process does not run while this is set.
    bool is_suspended = false;
    std::vector<Event> events;
    pb::Refusal refusal;
    std::vector<pb::News> news;
    std::vector<std::string> announcements;
    std::optional<pb::RoomList> list;
    std::vector<pb::CommandResult> command_results;
};

inline pb::Enter with_password(pb::Enter enter, const std::string& password) {
    enter.set_password(password);
    return enter;
}

struct WorldSetup {
    Limits limits;
    std::string password;
    std::string public_address;
    std::string client_url;
    bool keeps_rooms = true;
    AdvisorSettings advisor;
    int shards = 1;
    // Then `shards` is for the fleet's servers.
    bool is_gateway = false;
    std::uint64_t seed = 1;
    std::function<void(Catalog&)> change_catalog;
};

class World {
public:
    explicit World(WorldSetup setup = {});

    void run_for(Duration length);
    // Says whether the condition came true in time.
    bool run_until(Duration limit, const std::function<bool()>& condition);

    // Each has its own address, unless it is given one.
    Client& connect(Ip ip = 0, const std::string& identity_key = "", MatchWatcher* watcher = nullptr);
    // Connects, asks to enter, and waits up to a second for the answer.
    Client& enter(pb::Enter request, const std::string& name = "Ada", Ip ip = 0);
    // Sends the request, waits for the answer, and gives the reason if it was refused.
    std::string ask(Client& client, const pb::Request& request);
    // An owner and then `guests` more, in a private room.
    std::vector<Client*> gather(const std::string& game, int guests);
    void start_playing(Client& owner);
    // Its process is gone, without a word.
    void crash(Client& client);
    Swarm& launch_swarm(SwarmPlan plan, Ip ip = loopback_ip);

    // The process is gone without a word, and a new one has resumed its rooms.
    void restart_server();
    void restart_server_with_shards(int shards) {
        setup_.shards = shards;
        restart_server();
    }
    // Its settings for the next restart.
    WorldSetup& setup() { return setup_; }
    void shut_server_down() { server_->server.stop(); }
    bool is_server_running() const { return std::ranges::any_of(server_->loops, &Loop::is_running); }
    // Each on a node of its own, with ports that are not consecutive.
    void add_fleet_server(const std::string& name, int room_capacity);
    void kill_fleet_server(const std::string& name) { fleet_.erase(name); }
    Endpoint endpoint_of(const std::string& name) const { return fleet_.at(name).endpoints.front(); }
    Directory& directory_of(const std::string& name) { return fleet_.at(name).server.directory; }
    void set_dial(const std::string& game, const std::string& name, double value) const;

    HttpReply send(const HttpRequest& request) { return server_->services.routes->answer(request, now); }
    HttpReply get(const std::string& path, const std::string& authorization = "");
    // With the token. A report is a GET, and a command a POST with its argument.
    boost::json::value report(const std::string& name);
    HttpReply command(const std::string& name, const std::string& argument = "");
    // Sums the series whose name and labels start with this.
    double metric(const std::string& start);
    bool has_logged(const std::string& words) const;

    SeededSecrets secrets;
    TimePoint now = TimePoint() + 24h;
    FakeNetwork network;
    FakeAdvisor advisor{now};
    FakeCluster cluster{now};
    // If there are any, the server's name leads to these, for every client.
    std::vector<Endpoint> name_records;
    // Where the server listens after its next restart.
    Endpoint listens_at = server_endpoint;
    // Both for the clients that connect from now on.
    Endpoint front_door = server_endpoint;
    Impairment impairment;
    // The shard does not run while this is set.
    bool is_stalled = false;
    // Within one run of the shard, each reading of the clock is this much later than the last.
    Duration work_per_reading{};
    // What each tick of a room costs the shard, and for how long in every 100 ms the system lets it run.
    Duration work_per_tick{};
    Duration cpu_per_period = cpu_period;
    static constexpr Duration cpu_period = 100ms;
    const std::string admin_token = "0123456789abcdef";
    Identity identity = Identity::generate();
    std::vector<std::string> log;
    // The disk.
    std::map<std::string, std::string> checkpoints;
    // Checkpoints then wait, as in the real store, and a restart loses them.
    bool is_disk_failing = false;
    bool is_disk_behind() const { return !unwritten_.empty(); }
    Bans bans;
    std::list<Client> clients;

private:
    // Stands in for one shard's thread.
    struct Loop {
        Loop(FakeNetwork& network, Endpoint endpoint) : socket(network, endpoint, traffic_at) {}

        TimePoint traffic_at;
        FakeSocket socket;
        TimePoint busy_until;
        std::uint64_t ticks_paid = 0;
        Shard::Sleep sleep;
        bool is_running = true;
    };

    class FakeStorage;

    // One server's process.
    struct Process {
        Process(World& world, std::vector<Endpoint> its_endpoints, std::optional<Cluster> cluster,
                std::unique_ptr<WebClient> sidecar);

        std::vector<Endpoint> endpoints;
        std::deque<Loop> loops;
        std::unique_ptr<Storage> storage;
        Server server;
        Service advisor;
        Services services;
        bool has_left_fleet = false;
    };

    FindServer find_server();
    void step();
    void write_checkpoints();
    // The clock as a shard reads it, after the work that it has done in this pass.
    TimePoint read_clock(Loop& loop, const Stats& stats);
    void run_shard(Process& process, std::size_t shard);
    void run_process(Process& process);
    void run_client(Client& client) const;

    WorldSetup setup_;
    Catalog catalog_;
    std::map<std::string, std::optional<std::string>> unwritten_;
    std::optional<Process> server_;
    std::map<std::string, Process> fleet_;
    std::optional<Swarm> swarm_;
    int readings_ = 0;
    Ip last_ip_ = 0xC0000200;
};

}  // namespace periapsis
