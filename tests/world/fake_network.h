// Datagrams that pass between fake sockets at once. A client's Line adds the loss and the delay.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "client/swarm/line.h"

namespace periapsis {

class FakeSocket;

struct FakeNetwork {
    // Anyone can claim any address here, as they can on the internet.
    void deliver(Endpoint from, Endpoint to, std::string_view datagram, TimePoint now);

    // Sees each datagram, and may change it.
    std::function<void(Endpoint from, Endpoint to, std::string& datagram)> tap;
    std::size_t largest_datagram = 0;

    std::map<Endpoint, FakeSocket*> sockets;
    std::uint16_t last_port = 10'000;
};

class FakeSocket final : public Socket {
public:
    // Port 0 takes a free one.
    FakeSocket(FakeNetwork& network, Endpoint endpoint, TimePoint& wake_at);
    ~FakeSocket() override { network_.sockets.erase(endpoint_); }
    FakeSocket(const FakeSocket&) = delete;
    FakeSocket& operator=(const FakeSocket&) = delete;

    void send(Endpoint to, std::string_view datagram, TimePoint now) override {
        network_.deliver(endpoint_, to, datagram, now);
    }
    std::optional<Arrival> receive(TimePoint now) override;
    void change_port() override;

private:
    friend struct FakeNetwork;

    FakeNetwork& network_;
    Endpoint endpoint_;
    TimePoint& wake_at_;
    std::deque<std::pair<Endpoint, std::string>> inbox_;
    std::string arrived_;
};

}  // namespace periapsis
