#include "server/directory/guesses.h"

#include <algorithm>

namespace periapsis {

bool Guesses::has_spent_all(Ip ip, TimePoint now) const {
    // The server-wide limits apply only to addresses that have lately guessed wrong.
    const bool is_past_minute =
        by_address_.knows(ip) && !(by_address_.allows(ip, {limits_.max_guesses_per_minute, 1min}, now) &&
                                   server_.allows({limits_.max_server_guesses_per_minute, 1min}, now));
    const bool is_past_day =
        daily_by_address_.knows(ip) &&
        !(daily_by_address_.allows(ip, daily_rate(), now) && daily_server_.allows(daily_server_rate(), now));
    return is_past_minute || is_past_day;
}

Duration Guesses::locked_out_for(Ip ip, TimePoint now) const {
    return daily_by_address_.time_until_allowed(ip, daily_rate(), now);
}

bool Guesses::must_wait(Ip ip, TimePoint now) const {
    return has_spent_all(ip, now) || std::ranges::count(waiting_, ip, &PlaceRequest::ip) > 0;
}

void Guesses::count_miss(Ip ip, TimePoint now) {
    if (is_loopback(ip)) return;
    by_address_.spend(ip, {limits_.max_guesses_per_minute, 1min}, now);
    server_.spend({limits_.max_server_guesses_per_minute, 1min}, now);
    daily_by_address_.spend(ip, daily_rate(), now);
    daily_server_.spend(daily_server_rate(), now);
}

void Guesses::cancel(Ticket ticket) {
    std::erase_if(waiting_, [ticket](const PlaceRequest& request) { return request.ticket == ticket; });
}

std::optional<PlaceRequest> Guesses::release(TimePoint now) {
    const auto next = std::ranges::min_element(waiting_, {}, [&](const PlaceRequest& request) {
        return std::pair(has_spent_all(request.ip, now), request.misses);
    });
    if (next == waiting_.end() || has_spent_all(next->ip, now)) return std::nullopt;
    PlaceRequest request = std::move(*next);
    waiting_.erase(next);
    return request;
}

void Guesses::forget_refilled(TimePoint now) {
    by_address_.forget_refilled(now - 1min);
    // A forgotten address counts as new, so the server-wide limit no longer delays its first guess.
    daily_by_address_.forget_refilled(now - 1h);
}

}  // namespace periapsis
