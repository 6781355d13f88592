#include "server/admin/reports.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

namespace periapsis {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

// The library's own counters take locks, so the shard keeps plain ones and they are copied in at each scrape.
class Families {
public:
    void begin(const std::string& name, MetricType type, const std::string& help) {
        families_.push_back({name.starts_with("process_") ? name : "periapsis_" + name, help, type, {}});
    }

    ClientMetric& add(double value, std::vector<ClientMetric::Label> labels = {}) {
        ClientMetric& metric = families_.back().metric.emplace_back();
        metric.label = std::move(labels);
        metric.counter.value = metric.gauge.value = value;
        return metric;
    }

    void add(const Count& count, std::vector<ClientMetric::Label> labels = {}) {
        add(static_cast<double>(count.value()), std::move(labels));
    }

    void add_by_reason(std::span<const Count> counts, std::span<const std::string_view> names) {
        for (std::size_t i = 0; i < counts.size(); ++i) add(counts[i], {{"reason", std::string(names[i])}});
    }

    template <std::size_t size>
    void add(const Histogram<size>& counted) {
        ClientMetric::Histogram& histogram = add(0).histogram;
        histogram.sample_sum = static_cast<double>(counted.nanoseconds.value()) / 1e9;
        for (std::size_t i = 0; i <= size; ++i) {
            histogram.sample_count += counted.counts[i].value();
            histogram.bucket.push_back(
                {histogram.sample_count,
                 i < size ? to_seconds(counted.bounds[i]) : std::numeric_limits<double>::infinity()});
        }
    }

    std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

private:
    std::vector<MetricFamily> families_;
};

void add_rooms(const Catalog& catalog, const Directory& directory, Families& families) {
    std::map<std::string, std::array<int, phase_names.size()>> rooms;
    for (const auto& [code, entry] : directory.registry.rooms())
        ++rooms[entry.summary.game].at(static_cast<std::size_t>(entry.summary.phase));
    const RoomSummary total = directory.registry.total();

    families.begin("rooms", MetricType::Gauge, "Open rooms.");
    for (const auto& game : catalog) {
        const std::string& id = game->info().id;
        for (std::size_t phase = 0; phase < phase_names.size(); ++phase) {
            families.add(rooms[id][phase], {{"game", id}, {"phase", std::string(phase_names[phase])}});
        }
    }
    families.begin("players", MetricType::Gauge, "Connected people, and bots.");
    families.add(total.humans, {{"kind", "human"}});
    families.add(total.bots, {{"kind", "bot"}});
    families.add(total.spectators, {{"kind", "spectator"}});

    families.begin("matches_finished_total", MetricType::Counter, "Matches played to their end.");
    auto finished = directory.matches_finished;
    for (const auto& game : catalog) {
        families.add(static_cast<double>(finished[game->info().id]), {{"game", game->info().id}});
    }
}

void add_ticks(std::span<const Stats> shards, Families& families) {
    families.begin("ticks_total", MetricType::Counter, "Room ticks.");
    families.add(sum(shards, &Stats::ticks));
    families.begin("ticks_late_total", MetricType::Counter,
                   "Room ticks begun over one tick after they were due.");
    families.add(sum(shards, &Stats::late_ticks));

    families.begin("tick_duration_seconds", MetricType::Histogram, "One room's step and snapshots.");
    families.add(sum(shards, &Stats::tick_durations));
    families.begin("shard_busy_seconds_total", MetricType::Counter,
                   "Time in which a game loop had work. Its rate nears 1 as the shard fills.");
    for (std::size_t shard = 0; shard < shards.size(); ++shard)
        families.add(static_cast<double>(shards[shard].busy_nanoseconds.value()) / 1e9,
                     {{"shard", std::to_string(shard)}});
}

void add_links(std::span<const Stats> shards, Families& families) {
    families.begin("round_trip_seconds", MetricType::Histogram,
                   "Each connection's round trip, sampled every two seconds.");
    families.add(sum(shards, &Stats::round_trips));
    families.begin("inputs_received_total", MetricType::Counter, "Players' inputs that came in order.");
    families.add(sum(shards, &Stats::inputs_received));
    families.begin("inputs_lost_total", MetricType::Counter, "Players' inputs that were lost or overtaken.");
    families.add(sum(shards, &Stats::inputs_lost));
}

void add_advisor(const Advisor* advisor, Families& families) {
    static const Histogram<6> no_latencies{advisor_latency_bounds};
    const Service* service = advisor != nullptr ? &advisor->service() : nullptr;
    const bool is_on = service != nullptr;
    families.begin("advisor_enabled", MetricType::Gauge, "1 if the server has a key for the advisor.");
    families.add(is_on ? 1 : 0);
    families.begin("advisor_questions_total", MetricType::Counter, "Questions for the advisor, sent or not.");
    for (std::size_t index = 0; index < outcomes.size(); ++index)
        families.add(is_on ? static_cast<double>(service->counts_by_outcome()[index].value()) : 0,
                     {{"outcome", std::string(outcomes[index].name)}});
    families.begin("advisor_answers_total", MetricType::Counter,
                   "Sound answers, and whether they were followed.");
    for (std::size_t index = 0; index < verdict_names.size(); ++index)
        families.add(is_on ? static_cast<double>(advisor->counts_by_verdict()[index].value()) : 0,
                     {{"verdict", std::string(verdict_names[index])}});
    families.begin("advisor_in_flight", MetricType::Gauge, "Questions that wait for an answer.");
    families.add(is_on ? static_cast<double>(service->in_flight()) : 0);
    families.begin("advisor_latency_seconds", MetricType::Histogram, "From a request to its whole reply.");
    families.add(is_on ? service->latencies() : no_latencies);
    families.begin("advisor_spent_dollars", MetricType::Gauge,
                   "Spent and reserved, in the last hour and day.");
    families.add(is_on ? to_usd(service->budget().spent(1h, service->now())) : 0, {{"window", "hour"}});
    families.add(is_on ? to_usd(service->budget().spent(24h, service->now())) : 0, {{"window", "day"}});
    families.begin("advisor_cap_dollars", MetricType::Gauge, "The limits on that.");
    families.add(is_on ? service->settings().hourly_usd : 0, {{"window", "hour"}});
    families.add(is_on ? service->settings().daily_usd : 0, {{"window", "day"}});
}

void add_fleet(const FleetFigures& fleet, Families& families) {
    families.begin("fleet_current", MetricType::Gauge,
                   "1 while the gateway can read its fleet from Kubernetes.");
    families.add(fleet.is_current ? 1 : 0);
    families.begin("fleet_servers", MetricType::Gauge, "Servers that the gateway can use.");
    families.add(fleet.servers);
    families.begin("fleet_rooms", MetricType::Gauge, "Their rooms.");
    families.add(fleet.rooms, {{"kind", "open"}});
    families.add(fleet.spare_rooms, {{"kind", "spare"}});
    families.begin("fleet_people", MetricType::Gauge, "Their people.");
    families.add(fleet.people);
}

void add_process(Families& families) {
    std::size_t pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident_pages;
    families.begin("process_cpu_seconds_total", MetricType::Counter, "CPU time of all threads.");
    families.add(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    families.begin("process_resident_memory_bytes", MetricType::Gauge, "Memory in use.");
    families.add(static_cast<double>(resident_pages * sysconf(_SC_PAGESIZE)));
}

}  // namespace

std::string render_metrics(const ServerView& server) {
    const std::span<const Stats> shards = server.shards;
    Families families;
    add_rooms(server.catalog, server.directory, families);
    add_ticks(shards, families);
    add_links(shards, families);
    add_advisor(server.advisor, families);
    if (server.fleet != nullptr) add_fleet(*server.fleet, families);
    add_process(families);
    families.begin("max_players", MetricType::Gauge, "The limit on people.");
    families.add(server.limits.max_players);
    families.begin("overloaded", MetricType::Gauge, "1 while a shard refuses new rooms for want of time.");
    families.add(is_any_overloaded(shards) ? 1 : 0);
    families.begin("draining", MetricType::Gauge, "1 once a drain has begun.");
    families.add(server.directory.is_draining() ? 1 : 0);
    families.begin("storage_failing", MetricType::Gauge,
                   "1 while the state folder is full or cannot be written.");
    families.add(server.storage.trouble().empty() ? 0 : 1);
    families.begin("checkpoint_failures_total", MetricType::Counter, "Writes of a room to disk that failed.");
    families.add(static_cast<double>(server.storage.failed_writes()));
    families.begin("udp_bytes_total", MetricType::Counter,
                   "UDP payloads. The IP and UDP headers add 28 bytes a datagram.");
    families.add(sum(shards, &Stats::sent_bytes), {{"direction", "sent"}});
    families.add(sum(shards, &Stats::received_bytes), {{"direction", "received"}});
    families.begin("datagrams_total", MetricType::Counter, "UDP datagrams.");
    families.add(sum(shards, &Stats::sent_datagrams), {{"direction", "sent"}});
    families.add(sum(shards, &Stats::received_datagrams), {{"direction", "received"}});
    families.begin("datagrams_dropped_total", MetricType::Counter, "Datagrams thrown away unread.");
    families.add_by_reason(sum(shards, &Stats::drops), drop_names);
    families.begin("refusals_total", MetricType::Counter, "Requests turned down.");
    families.add_by_reason(sum(shards, &Stats::refusals), reason_names);
    families.begin("room_failures_total", MetricType::Counter, "Rooms closed by a fault in the server.");
    families.add(sum(shards, &Stats::room_failures));
    return families.text();
}

}  // namespace periapsis
