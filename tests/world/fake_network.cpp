#include "tests/world/fake_network.h"

namespace periapsis {

void FakeNetwork::deliver(Endpoint from, Endpoint to, std::string_view datagram, TimePoint now) {
    std::string bytes(datagram);
    if (tap) tap(from, to, bytes);
    largest_datagram = std::max(largest_datagram, bytes.size());
    const auto found = sockets.find(to);
    if (found == sockets.end()) return;
    found->second->inbox_.emplace_back(from, std::move(bytes));
    found->second->wake_at_ = now;
}

FakeSocket::FakeSocket(FakeNetwork& network, Endpoint endpoint, TimePoint& wake_at)
    : network_(network), endpoint_(endpoint), wake_at_(wake_at) {
    if (endpoint_.port == 0) endpoint_.port = ++network_.last_port;
    network_.sockets[endpoint_] = this;
}

std::optional<DatagramSocket::Arrival> FakeSocket::receive(TimePoint /*now*/) {
    if (inbox_.empty()) return std::nullopt;
    const Endpoint from = inbox_.front().first;
    arrived_ = std::move(inbox_.front().second);
    inbox_.pop_front();
    return Arrival{from, arrived_};
}

void FakeSocket::change_port() {
    network_.sockets.erase(endpoint_);
    endpoint_.port = ++network_.last_port;
    network_.sockets[endpoint_] = this;
}

}  // namespace periapsis
