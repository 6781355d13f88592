// One player's way to the server, made as bad as a run asks for.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "common/base/random.h"
#include "common/link/datagram_socket.h"

namespace periapsis {

// For each direction.
struct Impairment {
    double loss = 0;
    Duration delay{};
    // Either way, so it also reorders.
    Duration jitter{};
    double duplication = 0;
    // Towards the player only, headers included, behind a queue that never drops. 0 for no limit.
    double bytes_per_s = 0;
    // The delay rises by this much and falls back, evenly, once in each period.
    Duration drift{};
    Duration drift_period = 5s;
    // Larger UDP payloads are dropped, as in a tunnel. 0 for no limit.
    std::size_t max_bytes = 0;
};

struct Line {
    Impairment impairment;
    Random random;
    // Nothing passes before this.
    TimePoint cut_until;
    // Raising it moves the open sockets to new ports, as a router that has forgotten them would.
    int port_changes = 0;
    // When something on the line next wants attention. Its owner sets it back to the far future.
    TimePoint wake_at;
};

// A real socket, or a fake one. It sets its line's `wake_at` when a datagram comes.
class Socket : public DatagramSocket {
public:
    virtual void change_port() = 0;
};

using SocketFactory = std::function<std::unique_ptr<Socket>(Line&)>;

class ImpairedSocket final : public DatagramSocket {
public:
    ImpairedSocket(Line& line, std::unique_ptr<Socket> socket);

    void send(Endpoint to, std::string_view datagram, TimePoint now) override;
    std::optional<Arrival> receive(TimePoint now) override;
    void flush(TimePoint now) override;

private:
    using Queue = std::multimap<TimePoint, std::pair<Endpoint, std::string>>;

    void delay(Queue& queue, Endpoint other_end, std::string_view datagram, TimePoint now);

    Line& line_;
    std::unique_ptr<Socket> socket_;
    int port_changes_;
    Queue outgoing_;
    Queue incoming_;
    TimePoint narrows_free_at_;
    std::string arrived_;
};

}  // namespace periapsis
