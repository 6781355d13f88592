// Retries until a connection opens, each time on a new socket in case our address or port has changed.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "client/net/connection.h"
#include "common/base/random.h"

namespace periapsis {

// Returns null for stock ENet.
using DatagramSocketFactory = std::function<std::unique_ptr<DatagramSocket>()>;

class Dialer {
public:
    Dialer(DatagramSocketFactory make_socket, TimePoint now);

    // Tries the servers in turn, and returns the first connection to open. The list may change.
    std::unique_ptr<Connection> update(std::span<const Endpoint> servers, TimePoint now);

    TimePoint began() const { return began_; }
    bool has_tried() const { return tries_ > 0; }
    // What the server said, if the latest greeting turned us away.
    const std::optional<Ending>& rejection() const { return rejection_; }
    // Whether three greetings in a row gave the same rejection.
    bool is_rejection_confirmed() const { return rejections_ >= 3; }

private:
    std::size_t tries_ = 0;
    DatagramSocketFactory make_socket_;
    TimePoint began_;
    TimePoint next_try_;
    Random jitter_;
    std::vector<std::unique_ptr<Connection>> attempts_;
    std::optional<Ending> rejection_;
    int rejections_ = 0;
};

}  // namespace periapsis
