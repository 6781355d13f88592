#include "server/rooms/guesses.h"

#include <algorithm>

namespace periapsis {

bool Guesses::has_spent_all(Ip ip, TimePoint now) const {
    // The server's own limit holds back only those who have guessed wrong lately.
    return by_address_.knows(ip) && !(by_address_.has_room(ip, {limits_.max_guesses_per_minute, 1min}, now) &&
                                      server_.has_room({limits_.max_server_guesses_per_minute, 1min}, now));
}

bool Guesses::must_wait(Ip ip, TimePoint now) const {
    return has_spent_all(ip, now) || std::ranges::count(waiting_, ip, &Ask::ip) > 0;
}

void Guesses::count_miss(Ip ip, TimePoint now) {
    if (is_loopback(ip)) return;
    by_address_.spend(ip, {limits_.max_guesses_per_minute, 1min}, now);
    server_.spend({limits_.max_server_guesses_per_minute, 1min}, now);
}

void Guesses::withdraw(Ticket ticket) {
    std::erase_if(waiting_, [ticket](const Ask& ask) { return ask.ticket == ticket; });
}

std::optional<Ask> Guesses::release(TimePoint now) {
    const auto next = std::ranges::min_element(
        waiting_, {}, [&](const Ask& ask) { return std::pair(has_spent_all(ask.ip, now), ask.misses); });
    if (next == waiting_.end() || has_spent_all(next->ip, now)) return std::nullopt;
    Ask ask = std::move(*next);
    waiting_.erase(next);
    return ask;
}

void Guesses::forget_the_rested(TimePoint now) {
    by_address_.forget_those_whole_at(now - 1min);
}

}  // namespace periapsis
