#include "server/admin/reports.h"

#include <fmt/format.h>

#include "common/base/version.h"
#include "common/link/keys.h"
#include "common/os/report.h"

namespace periapsis {
namespace {

namespace json = boost::json;

json::object brief(const RoomSummary& room) {
    return {{"code", room.code},
            {"game", room.game},
            {"phase", phase_names.at(static_cast<std::size_t>(room.phase))},
            {"humans", room.humans},
            {"bots", room.bots}};
}

}  // namespace

std::string id_of(const RoomSummary& room, const Person& person) {
    return fmt::format("{}-{}", room.code, person.member);
}

std::string id_of(const Ban& ban) {
    return ban.ip ? to_string(*ban.ip) : to_hex(ban.device.substr(0, 5));
}

json::value status_report(const ServerView& server, const History& history, TimePoint now) {
    const RoomSummary total = server.directory.registry.total();
    const History::Sample latest = history.samples().empty() ? History::Sample() : history.samples().back();
    json::value fleet;
    if (server.fleet != nullptr) {
        fleet = {{"name", server.fleet->name},     {"servers", server.fleet->servers},
                 {"rooms", server.fleet->rooms},   {"spare_rooms", server.fleet->spare_rooms},
                 {"people", server.fleet->people}, {"current", server.fleet->is_current}};
    }
    json::value drain_left;
    if (const auto deadline = server.directory.drain_deadline())
        drain_left =
            std::chrono::ceil<std::chrono::seconds>(std::max(*deadline - now, Duration::zero())).count();
    return json::object{{"release", release},
                        {"identity", server.identity_fingerprint},
                        {"uptime_s", (now - server.started_at) / 1s},
                        {"healthy", server.is_healthy(now)},
                        {"draining", server.directory.is_draining()},
                        {"drain_left_s", drain_left},
                        {"overloaded", is_any_overloaded(server.shards)},
                        {"storage_trouble", server.storage.trouble()},
                        {"shards", server.shards.size()},
                        {"fleet", fleet},
                        {"rooms", server.directory.registry.rooms().size()},
                        {"humans", total.humans},
                        {"bots", total.bots},
                        {"spectators", total.spectators},
                        {"held", total.people - total.humans - total.spectators},
                        {"max_players", server.limits.max_players},
                        {"headroom", rounded(latest.headroom, 3)},
                        {"late_ticks", sum(server.shards, &Stats::late_ticks).value()},
                        {"sent_bytes_per_s", std::llround(latest.sent_bytes_per_s)}};
}

json::value history_report(const History& history, TimePoint now) {
    json::array samples;
    for (const History::Sample& sample : history.samples()) {
        samples.push_back(json::object{{"age_s", (now - sample.at) / 1s},
                                       {"rooms", sample.rooms},
                                       {"people", sample.people},
                                       {"headroom", rounded(sample.headroom, 3)},
                                       {"late_ticks", sample.late_ticks},
                                       {"sent_bytes_per_s", std::llround(sample.sent_bytes_per_s)},
                                       {"received_bytes_per_s", std::llround(sample.received_bytes_per_s)}});
    }
    return samples;
}

json::value lobbies_report(const RoomRegistry& registry) {
    json::array rooms;
    for (const RoomSummary* room : registry.open_rooms()) rooms.push_back(brief(*room));
    return rooms;
}

json::value rooms_report(const RoomRegistry& registry) {
    json::array rooms;
    for (const auto& [code, entry] : registry.rooms()) {
        json::object room = brief(entry.summary);
        room.insert({{"spectators", entry.summary.spectators},
                     {"public", entry.summary.is_open},
                     {"owner", entry.summary.owner},
                     {"shard", entry.shard}});
        rooms.push_back(std::move(room));
    }
    return rooms;
}

json::value players_report(const RoomRegistry& registry) {
    json::array players;
    for (const auto& [code, entry] : registry.rooms()) {
        for (const Person& person : entry.summary.members) {
            players.push_back(json::object{{"id", id_of(entry.summary, person)},
                                           {"name", person.name},
                                           {"room", code},
                                           {"address", person.ip == 0 ? "" : to_string(person.ip)},
                                           {"seats", person.seats},
                                           {"away", person.is_away},
                                           {"has_device", !person.device.empty()}});
        }
    }
    return players;
}

json::value bans_report(const Bans& bans) {
    json::array list;
    for (const Ban& ban : bans)
        list.push_back(
            json::object{{"id", id_of(ban)}, {"kind", ban.ip ? "address" : "computer"}, {"name", ban.name}});
    return list;
}

json::value advisor_report(const Advisor* advisor, TimePoint now) {
    if (advisor == nullptr) return json::object{{"enabled", false}};
    const Service& service = advisor->service();
    json::array answers;
    for (const Advisor::Answer& answer : advisor->answers()) {
        const Reply& reply = answer.reply;
        answers.push_back(json::object{
            {"age_s", (now - answer.at) / 1s},
            {"room", answer.room},
            {"unit", answer.unit},
            {"choice", answer.choice},
            {"confidence", answer.choice.empty() ? json::value() : json::value(rounded(reply.confidence, 3))},
            {"latency_ms", reply.latency / 1ms},
            {"verdict", answer.verdict ? verdict_names.at(static_cast<std::size_t>(*answer.verdict))
                                       : info_of(reply.outcome).name}});
    }
    json::value check;
    if (const std::optional<Reply>& reply = advisor->last_check()) {
        check = json::object{{"outcome", info_of(reply->outcome).name},
                             {"explanation", explain(*reply)},
                             {"model", reply->model},
                             {"latency_ms", reply->latency / 1ms},
                             {"cost_usd", to_usd(reply->cost)}};
    }
    return json::object{{"enabled", true},
                        {"trouble", advisor->trouble()},
                        {"in_flight", service.in_flight()},
                        {"hour_usd", to_usd(service.budget().spent(1h, now))},
                        {"hourly_cap_usd", service.settings().hourly_usd},
                        {"day_usd", to_usd(service.budget().spent(24h, now))},
                        {"daily_cap_usd", service.settings().daily_usd},
                        {"answers", std::move(answers)},
                        {"checking", advisor->is_checking()},
                        {"check", std::move(check)}};
}

json::value picture_report(const RoomRegistry::Entry& room) {
    const RoomPreview& preview = room.preview;
    if (preview.view.tables.empty()) return nullptr;
    const GameInfo& game = preview.game->info();
    json::object dials;
    for (const auto& [name, value] : shared_dials(*preview.game)) dials[name] = value;
    json::object tables;
    for (std::size_t index = 0; index < game.schema.size(); ++index) {
        const TableSchema& schema = game.schema[index];
        const Table& table = preview.view.tables[index];
        json::array& rows = tables[schema.name].emplace_array();
        for (std::size_t at = 0; at < table.size(); ++at) {
            json::object row{{"id", table.row(at)[0]}};
            for (std::size_t column = 0; column < schema.columns.size(); ++column)
                row[schema.columns[column].name] = table.row(at)[column + 1];
            rows.push_back(std::move(row));
        }
    }
    return json::object{{"game", game.id},
                        {"tick", preview.tick},
                        {"dials", std::move(dials)},
                        {"tables", std::move(tables)}};
}

}  // namespace periapsis
