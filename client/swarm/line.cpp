#include "client/swarm/line.h"

#include <algorithm>
#include <utility>

namespace periapsis {

ImpairedSocket::ImpairedSocket(Line& line, std::unique_ptr<Socket> socket)
    : line_(line), socket_(std::move(socket)), port_changes_(line.port_changes) {}

void ImpairedSocket::delay(Queue& queue, Endpoint other_end, std::string_view datagram, TimePoint now) {
    const Impairment& impairment = line_.impairment;
    if (now < line_.cut_until || line_.random.chance(impairment.loss)) return;
    if (impairment.max_bytes != 0 && datagram.size() > impairment.max_bytes) return;
    const double phase =
        to_seconds(now.time_since_epoch() % impairment.drift_period) / to_seconds(impairment.drift_period);
    const Duration delay =
        impairment.delay + from_seconds(to_seconds(impairment.drift) * (1 - std::abs(2 * phase - 1)));
    for (int copies = line_.random.chance(impairment.duplication) ? 2 : 1; copies > 0; --copies) {
        const Duration wobble = from_seconds(to_seconds(impairment.jitter) * line_.random.between(-1, 1));
        queue.emplace(now + std::max(delay + wobble, Duration::zero()), std::pair(other_end, datagram));
    }
}

void ImpairedSocket::send(Endpoint to, std::string_view datagram, TimePoint now) {
    delay(outgoing_, to, datagram, now);
}

std::optional<DatagramSocket::Arrival> ImpairedSocket::receive(TimePoint now) {
    while (const auto arrival = socket_->receive(now)) {
        constexpr double header_bytes = 28;
        narrows_free_at_ = std::max(narrows_free_at_, now);
        if (const double bytes_per_s = line_.impairment.bytes_per_s; bytes_per_s > 0)
            narrows_free_at_ +=
                from_seconds((static_cast<double>(arrival->datagram.size()) + header_bytes) / bytes_per_s);
        delay(incoming_, arrival->from, arrival->datagram, narrows_free_at_);
    }
    if (incoming_.empty() || incoming_.begin()->first > now) return std::nullopt;
    auto first = incoming_.extract(incoming_.begin());
    arrived_ = std::move(first.mapped().second);
    return Arrival{first.mapped().first, arrived_};
}

void ImpairedSocket::flush(TimePoint now) {
    if (std::exchange(port_changes_, line_.port_changes) != line_.port_changes) socket_->change_port();
    for (; !outgoing_.empty() && outgoing_.begin()->first <= now; outgoing_.erase(outgoing_.begin())) {
        socket_->send(outgoing_.begin()->second.first, outgoing_.begin()->second.second, now);
    }
    socket_->flush(now);
    for (const Queue* queue : {&outgoing_, &incoming_}) {
        if (!queue->empty()) line_.wake_at = std::min(line_.wake_at, queue->begin()->first);
    }
}

}  // namespace periapsis
