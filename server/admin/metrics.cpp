#include "server/admin/metrics.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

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
        families_.push_back({"periapsis_" + name, help, type, {}});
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

    std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

private:
    std::vector<MetricFamily> families_;
};

void add_rooms(const Catalog& catalog, const Directory& directory, Families& families) {
    std::map<std::string, std::array<int, phase_names.size()>> rooms;
    RoomSummary total;
    for (const auto& [code, entry] : directory.rooms()) {
        const RoomSummary& room = entry.summary;
        ++rooms[room.game].at(static_cast<std::size_t>(room.phase));
        total.humans += room.humans;
        total.bots += room.bots;
        total.spectators += room.spectators;
    }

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
    auto finished = directory.matches_finished();
    for (const auto& game : catalog) {
        families.add(static_cast<double>(finished[game->info().id]), {{"game", game->info().id}});
    }
}

void add_ticks(const Stats& stats, Families& families) {
    families.begin("ticks_total", MetricType::Counter, "Room ticks.");
    families.add(stats.ticks);
    families.begin("ticks_late_total", MetricType::Counter,
                   "Room ticks begun over one tick after they were due.");
    families.add(stats.late_ticks);

    families.begin("tick_duration_seconds", MetricType::Histogram, "One room's step and snapshots.");
    ClientMetric::Histogram& histogram = families.add(0).histogram;
    histogram.sample_sum = static_cast<double>(stats.tick_nanoseconds.value()) / 1e9;
    for (std::size_t i = 0; i < stats.ticks_by_duration.size(); ++i) {
        histogram.sample_count += stats.ticks_by_duration[i].value();
        const double bound =
            i < tick_buckets.size() ? to_seconds(tick_buckets[i]) : std::numeric_limits<double>::infinity();
        histogram.bucket.push_back({histogram.sample_count, bound});
    }
}

}  // namespace

std::string render_metrics(const Catalog& catalog, const Directory& directory, const Stats& stats) {
    Families families;
    add_rooms(catalog, directory, families);
    add_ticks(stats, families);
    families.begin("udp_bytes_total", MetricType::Counter,
                   "UDP payloads. The IP and UDP headers add 28 bytes a datagram.");
    families.add(stats.sent_bytes, {{"direction", "sent"}});
    families.add(stats.received_bytes, {{"direction", "received"}});
    families.begin("datagrams_total", MetricType::Counter, "UDP datagrams.");
    families.add(stats.sent_datagrams, {{"direction", "sent"}});
    families.add(stats.received_datagrams, {{"direction", "received"}});
    families.begin("datagrams_dropped_total", MetricType::Counter, "Datagrams thrown away unread.");
    families.add_by_reason(stats.drops, drop_names);
    families.begin("refusals_total", MetricType::Counter, "Requests turned down.");
    families.add_by_reason(stats.refusals, reason_names);
    families.begin("room_failures_total", MetricType::Counter, "Rooms closed by a fault in the server.");
    families.add(stats.room_failures);
    return families.text();
}

}  // namespace periapsis
