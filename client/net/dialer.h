// Tries one new socket after another until a connection opens. A new socket gets past a changed address or
// port.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "client/net/connection.h"
#include "common/random.h"

namespace periapsis {

// Gives null for stock ENet.
using WireFactory = std::function<std::unique_ptr<Wire>()>;

class Dialer {
public:
    // Every second try goes there, from a moment on.
    struct Fallback {
        Endpoint server;
        TimePoint from;
    };

    Dialer(Endpoint server, std::optional<Fallback> fallback, WireFactory make_wire, TimePoint now);

    // Gives the first connection that opens.
    std::unique_ptr<Connection> update(TimePoint now);

    // What the server said, if the latest greeting turned us away.
    const std::optional<Ending>& rejection() const { return rejection_; }
    // Three in a row have said the same.
    bool is_rejection_confirmed() const { return rejections_ >= 3; }

private:
    Endpoint server_;
    std::optional<Fallback> fallback_;
    std::size_t tries_ = 0;
    WireFactory make_wire_;
    TimePoint began_;
    TimePoint next_try_;
    Random jitter_;
    std::vector<std::unique_ptr<Connection>> attempts_;
    std::optional<Ending> rejection_;
    int rejections_ = 0;
};

}  // namespace periapsis
