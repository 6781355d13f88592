// The swarm's real sockets. One call finds those that have something to read. Linux only.
#pragma once

#include <memory>

#include "client/swarm/line.h"

namespace periapsis {

class Sockets {
public:
    Sockets();
    ~Sockets();
    Sockets(const Sockets&) = delete;
    Sockets& operator=(const Sockets&) = delete;

    std::unique_ptr<Socket> open(Line& line) const;
    // Does not wait.
    void poll(TimePoint now) const;

private:
    int epoll_;
};

}  // namespace periapsis
