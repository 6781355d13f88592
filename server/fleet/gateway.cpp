#include "server/fleet/gateway.h"

#include <fmt/format.h>

#include <cmath>

#include "server/directory/codes.h"
#include "server/directory/listing.h"
#include "server/http/client.h"

namespace periapsis {
namespace {

constexpr Duration listing_period = 1s;
// A large fleet is read less often, so that reading it takes this share of the time at most.
constexpr int listing_share = 5;
// Agones allocates from one server about twice a second, so those who wait share an allocation.
constexpr int max_places_at_once = 32;
constexpr Duration retry_period = 200ms;

// How long Kubernetes asks us to wait, if it is busy and wants the same request again later.
std::optional<Duration> wait_asked_by(const WebReply& reply) {
    const auto wait = read_retry_after(reply.retry_after_ms, reply.retry_after, std::time(nullptr));
    if (reply.status != 429 && !(reply.status == 503 && wait)) return std::nullopt;
    return std::clamp<Duration>(wait.value_or(1s), retry_period, 1min);
}

void require_agones(bool is_working) {
    require(is_working, Reason::unavailable,
            "The server cannot find you a room just now. Try again in a minute.");
}

}  // namespace

Gateway::Gateway(Cluster cluster, Directory& directory, const Limits& limits, std::string_view public_key,
                 LogWriter log, std::function<TimePoint()> clock)
    : cluster_(std::move(cluster)),
      directory_(directory),
      limits_(limits),
      log_(std::move(log)),
      clock_(std::move(clock)),
      view_(identity_label(public_key)),
      figures_{cluster_.fleet},
      listing_outage_(log_, "read the fleet from Kubernetes"),
      allocation_outage_(log_, "allocate through Agones") {
    directory_.forward_to([this](const PlaceRequest& request) { take(request); });
}

void Gateway::poll() {
    const TimePoint now = clock_();
    if (!listing_ && now >= next_listing_)
        listing_ = cluster_.list([this, now](const WebReply& reply) { on_records(reply, now); });
    places_.forget_refilled(now);
    answer_waiting();
}

void Gateway::take(const PlaceRequest& request) {
    waiting_.push_back({request, clock_(), view_.id_at(request.failed_server)});
    try_to_answer(waiting_.back()) ? waiting_.pop_back() : allocate();
}

bool Gateway::try_to_answer(Waiting& waiting) {
    return directory_.reply(waiting.request, clock_(), [&] {
        require(waiting_.size() <= max_waiting_requests, Reason::too_fast,
                "The server is very busy. Try again in a moment.");
        std::optional<ToShard> answer = decide(waiting);
        require_agones(answer || clock_() - waiting.since < gateway_timeout);
        return answer;
    });
}

void Gateway::answer_waiting() {
    waiting_.remove_if([this](Waiting& waiting) { return try_to_answer(waiting); });
    granted_places_ = 0;
    allocate();
}

std::optional<ToShard> Gateway::decide(Waiting& waiting) {
    const PlaceRequest& request = waiting.request;
    if (!has_view_) {
        require_agones(!listing_outage_.is_on());
        return std::nullopt;
    }
    if (const auto* list = request.as<ListRooms>())
        return page_of(view_.open_rooms(), list->page, request.ticket);
    const std::optional<Endpoint> server = std::visit(
        [&](const auto& goal) {
            if constexpr (requires { goal.code; }) {
                return find_room(waiting, goal.code);
            } else {
                return find_place(waiting);
            }
        },
        request.goal);
    if (!server) return std::nullopt;
    return Redirect{.ticket = request.ticket, .server = server};
}

// The server itself checks the rest of the code, the password and the token.
std::optional<Endpoint> Gateway::find_room(const Waiting& waiting, const std::string& code) const {
    if (code.size() == 2 * code_length) {
        if (const auto server = view_.find(code)) return server;
        // Only a listing that began after the request can show that there is no such server.
        if (listed_at_ < waiting.since) return std::nullopt;
        require_agones(!listing_outage_.is_on());
    }
    require(waiting.request.as<JoinRoom>() != nullptr, Reason::room_closed,
            "The server that held your room has stopped.");
    throw no_such_room(code);
}

std::optional<Endpoint> Gateway::find_place(Waiting& waiting) {
    const PlaceRequest& request = waiting.request;
    const TimePoint now = clock_();
    const auto* quick = request.as<QuickMatch>();
    if (const auto server =
            quick != nullptr ? view_.take_seat(quick->room.game, waiting.excluded_id) : std::nullopt)
        return server;
    // Places are rate-limited, since each makes the fleet grow, whether or not it is ever used.
    require(std::exchange(waiting.needs_place, true) ||
                places_.spend(request.ip, {limits_.max_rooms_per_address, 1min}, now),
            Reason::too_many_rooms, "Too many rooms have been opened from your address. Wait a minute.");
    if (granted_places_ > 0 && granted_id_ != waiting.excluded_id) {
        --granted_places_;
        if (quick != nullptr) view_.expect_room(expected_room(request, granted_id_), now);
        return view_.find(granted_id_);
    }
    require_agones(!listing_outage_.is_on() && allocation_failed_at_ < waiting.since);
    if (listed_at_ < waiting.since || allocation_) return std::nullopt;
    require_agones(!view_.is_empty());
    require(view_.most_places(waiting.excluded_id) > 0, Reason::server_full,
            "Every server is full. Join a room, or try again in a minute.");
    return std::nullopt;
}

void Gateway::on_records(const WebReply& reply, TimePoint asked_at) {
    listing_.reset();
    const std::optional<Duration> wait = wait_asked_by(reply);
    if (!wait) listing_put_off_since_.reset();
    if (wait) {
        next_listing_ = clock_() + *wait;
        if (!listing_put_off_since_) listing_put_off_since_ = asked_at;
        // If Kubernetes stays busy for longer than a request may wait, that counts as an outage.
        if (next_listing_ - *listing_put_off_since_ < gateway_timeout) return;
    }
    listed_at_ = asked_at;
    try {
        const std::string fault = view_.replace(read_records(reply), clock_());
        if (std::exchange(fault_, fault) != fault && !fault.empty())
            log_({.level = LogLine::Level::warning, .text = fault});
        has_view_ = true;
        listing_outage_.end();
        next_listing_ = asked_at + std::max(listing_period, listing_share * (clock_() - asked_at));
    } catch (const std::runtime_error& error) {
        listing_outage_.begin(error);
        next_listing_ = clock_() + wait.value_or(listing_period);
    }
    figures_ = view_.figures();
    figures_.name = cluster_.fleet;
    figures_.is_current = !listing_outage_.is_on();
    directory_.tell_shards(Headcount{figures_.people});
    answer_waiting();
}

void Gateway::allocate() {
    if (allocation_ || clock_() < next_allocation_) return;
    // A server that one client could not reach is excluded for that client's request alone.
    const auto first = std::ranges::find_if(waiting_, &Waiting::needs_place);
    if (first == waiting_.end()) return;
    const std::string& excluded_id = first->excluded_id;
    double wanted = 0;
    for (const Waiting& waiting : waiting_) {
        const auto* quick = waiting.request.as<QuickMatch>();
        if (waiting.needs_place && waiting.excluded_id == excluded_id)
            wanted += quick != nullptr ? 1.0 / quick->room.seats : 1;
    }
    const int places =
        std::min({static_cast<int>(std::ceil(wanted)), max_places_at_once, view_.most_places(excluded_id)});
    if (places == 0) return;
    allocation_ = cluster_.allocate(places, view_.identity(), excluded_id,
                                    [this, places](const WebReply& reply) { on_allocation(reply, places); });
}

void Gateway::on_allocation(const WebReply& reply, int places) {
    allocation_.reset();
    if (const std::optional<Duration> wait = wait_asked_by(reply)) {
        next_allocation_ = clock_() + *wait;
        return allocation_outage_.begin(
            std::runtime_error(fmt::format("it is busy, and answered HTTP {}", reply.status)));
    }
    try {
        // No server means that our view was stale, or that another gateway was allocating from the same one.
        if (std::optional<Record> server = read_allocation(reply)) {
            granted_id_ = server->id;
            granted_places_ = places;
            view_.update(std::move(*server));
        } else {
            next_allocation_ = clock_() + retry_period;
        }
        allocation_outage_.end();
    } catch (const std::runtime_error& error) {
        allocation_outage_.begin(error);
        allocation_failed_at_ = clock_();
    }
    answer_waiting();
}

}  // namespace periapsis
