// A server of the client's own, on loopback. It ends when its stdin closes, so it never outlives the client.
#pragma once

#include <memory>

#include "common/os/address.h"

namespace periapsis {

class PracticeServer {
public:
    // Returns once it listens. Throws if it cannot start.
    PracticeServer();
    ~PracticeServer();

    const Address& address() const { return address_; }

private:
    struct Process;

    std::unique_ptr<Process> process_;
    Address address_{"127.0.0.1"};
};

}  // namespace periapsis
