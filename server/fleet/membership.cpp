#include "server/fleet/membership.h"

#include <fmt/ranges.h>

#include <boost/json/serialize.hpp>
#include <set>

namespace periapsis {
namespace {

namespace json = boost::json;

constexpr Duration round_period = 1s;
constexpr Duration health_period = 2s;

WebRequest signal(const char* target) {
    return {"POST", target, "{}"};
}

WebRequest set_metadata(const char* kind, const char* key, const std::string& value) {
    return {"PUT", fmt::format("/metadata/{}", kind),
            json::serialize(json::object{{"key", key}, {"value", value}})};
}

std::string counter_target(const char* name) {
    return fmt::format("/v1beta1/counters/{}", name);
}

std::string codes_target() {
    return fmt::format("/v1beta1/lists/{}", codes_list);
}

WebRequest change_counter(const char* name, const json::object& change) {
    return {"PATCH", counter_target(name), json::serialize(change)};
}

}  // namespace

Membership::Membership(std::unique_ptr<WebClient> sidecar, const ServerView& server,
                       std::string_view public_key, std::function<TimePoint()> clock)
    : sidecar_(std::move(sidecar)),
      server_(server),
      identity_(identity_label(public_key)),
      clock_(std::move(clock)),
      outage_(server.log, "report to Agones's sidecar") {
    server_.directory.matchmaker.set_fleet_slot(std::nullopt);
}

void Membership::poll() {
    if (!join_error_.empty()) throw UsageError(join_error_);
    if (is_leaving_) return;
    const TimePoint now = clock_();
    if (now >= next_health_ && server_.is_healthy(now)) {
        next_health_ = now + health_period;
        health_call_ = sidecar_->send(signal("/health"), [](const WebReply&) {});
    }
    if (call_ || now < next_round_) return;
    next_round_ = now + round_period;
    call({"GET", "/gameserver"}, [this](const WebReply& reply) { on_record(read_own_record(reply)); });
}

void Membership::leave(const std::function<void()>& then) {
    is_leaving_ = true;
    call_ = sidecar_->send(signal("/shutdown"), [then](const WebReply&) { then(); });
}

void Membership::call(const WebRequest& request, Step then) {
    call_ = sidecar_->send(request, [this, then = std::move(then)](const WebReply& reply) {
        call_.reset();
        try {
            then(reply);
        } catch (const std::runtime_error& error) {
            plan_.clear();
            outage_.begin(error);
        }
    });
}

void Membership::on_record(Record record) {
    if (id_.empty()) join(record);
    if (id_.empty()) return;
    if (record.is_surplus && !server_.directory.is_draining()) {
        server_.log({.text = "draining, since the fleet has no more use for this server"});
        server_.directory.drain(clock_());
    }
    if (!record.rooms || record.max_codes == 0) return plan(record);
    // Unlike the record, the counters include changes that the sidecar has not yet sent to Agones.
    call({"GET", counter_target(rooms_counter)},
         [this, record = std::move(record)](const WebReply& counter) mutable {
             record.rooms = read_counter(counter);
             call({"GET", codes_target()}, [this, record = std::move(record)](const WebReply& list) mutable {
                 record.codes = read_list(list);
                 plan(record);
             });
         });
}

// What matters most goes first, since a failed call ends the round.
void Membership::plan(const Record& record) {
    plan_labels(record);
    plan_state(record);
    if (record.rooms) plan_rooms(*record.rooms);
    plan_players(record);
    plan_open_rooms(record);
    plan_codes(record);
    carry_out_plan();
}

void Membership::join(const Record& record) {
    if (record.ports.empty() || record.pod_address.empty()) return;
    const std::size_t shards = server_.shards.size();
    if (record.ports.size() < shards) {
        join_error_ = fmt::format("{} shards need ports named shard-0 to shard-{} in the fleet's manifest",
                                  shards, shards - 1);
        return;
    }
    id_ = id_for(record.pod_address);
    room_capacity_ = std::min(server_.limits.max_rooms, record.rooms ? record.rooms->capacity : INT_MAX);
    server_.directory.matchmaker.set_fleet_slot(FleetSlot{id_, record.ports, room_capacity_});
    server_.log({.text = fmt::format(
                     "Agones knows this server as {}, at {} on UDP {}; its codes begin with {}", record.name,
                     record.address, fmt::join(std::span(record.ports).first(shards), ", "), id_)});
    if (!record.rooms || !record.players || record.max_codes == 0)
        server_.log(
            {.level = LogLine::Level::warning,
             .text = "a gateway needs the counters \"rooms\" and \"players\" and the list \"codes\" in the "
                     "fleet's manifest"});
}

void Membership::plan_labels(const Record& record) {
    if (record.id != id_) plan_.push_back(set_metadata("label", id_key, id_));
    if (record.identity != identity_) plan_.push_back(set_metadata("label", identity_key, identity_));
}

void Membership::plan_open_rooms(const Record& record) {
    std::vector<const RoomSummary*> open;
    if (!server_.directory.is_draining()) open = server_.directory.registry.open_rooms();
    if (const std::string text = write_open_rooms(open); text != record.open_rooms)
        plan_.push_back(set_metadata("annotation", open_rooms_key, text));
}

// The gateway adds to this counter too, before the room exists, so the server only ever sends a difference.
void Membership::plan_rooms(Counter rooms) {
    const TimePoint now = clock_();
    const auto open = static_cast<int>(server_.directory.registry.rooms().size());
    // With no capacity to spare it gets no allocation, and the autoscaler makes up for it.
    const int capacity =
        server_.directory.matchmaker.takes_rooms() ? room_capacity_ : std::min(open, room_capacity_);
    const int count = std::min(rooms.count, capacity);

    unclaimed_.emplace_back(now, count - open);
    while (unclaimed_.size() > 1 && now - unclaimed_[1].first >= claim_period) unclaimed_.pop_front();
    const int lasting = std::ranges::min(unclaimed_, {}, &std::pair<TimePoint, int>::second).second;
    const bool has_lasted = now - unclaimed_.front().first >= claim_period;
    const int closed = std::exchange(last_open_, open) - open;
    const int unused = std::max({has_lasted ? lasting : 0, std::min(closed, count - open), 0});
    const int excess = count < open ? count - std::min(open, capacity) : unused;
    for (auto& sample : unclaimed_) sample.second = std::max(0, sample.second - unused);

    if (capacity != rooms.capacity) plan_.push_back(change_counter(rooms_counter, {{"capacity", capacity}}));
    if (excess != 0) plan_.push_back(change_counter(rooms_counter, {{"countDiff", -excess}}));
}

void Membership::plan_players(const Record& record) {
    const int capacity = server_.limits.max_players;
    const int count = std::min(server_.directory.registry.total().people, capacity);
    if (record.players && (record.players->count != count || record.players->capacity != capacity))
        plan_.push_back(change_counter(players_counter, {{"count", count}, {"capacity", capacity}}));
}

// Codes are added one by one, since the sidecar can fail to replace a whole list.
void Membership::plan_codes(const Record& record) {
    const auto change = [this](const char* verb, const std::string& code) {
        plan_.push_back({"POST", fmt::format("{}:{}", codes_target(), verb),
                         json::serialize(json::object{{"value", code}})});
    };
    std::set<std::string> listed;
    for (const std::string& code : record.codes) {
        if (server_.directory.registry.rooms().contains(code)) {
            listed.insert(code);
        } else {
            change("removeValue", code);
        }
    }
    for (const auto& room : server_.directory.registry.rooms()) {
        if (std::ssize(listed) < record.max_codes && listed.insert(room.first).second)
            change("addValue", room.first);
    }
}

// Agones deletes a Ready server when it likes, and never an Allocated one.
void Membership::plan_state(const Record& record) {
    const bool is_wanted =
        !server_.directory.registry.rooms().empty() || record.rooms.value_or(Counter{}).count > 0;
    const bool is_allocated = record.state == "Allocated";
    const bool is_ready = record.state == "Ready" || record.state == "RequestReady";
    has_been_ready_ = has_been_ready_ || is_allocated || record.state == "Ready";
    if (!record.is_alive()) return;
    if (is_wanted && has_been_ready_) {
        if (!is_allocated) plan_.push_back(signal("/allocate"));
    } else if (!is_ready && !server_.directory.is_draining()) {
        plan_.push_back(signal("/ready"));
    }
}

void Membership::carry_out_plan() {
    if (plan_.empty()) return outage_.end();
    const WebRequest request = std::move(plan_.front());
    plan_.pop_front();
    call(request, [this](const WebReply& reply) {
        require_success(reply);
        carry_out_plan();
    });
}

}  // namespace periapsis
