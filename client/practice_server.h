// A server of the client's own, on loopback. It ends when its stdin closes, so it never outlives the client.
#pragma once

#include <filesystem>
#include <memory>

#include "common/address.h"

namespace periapsis {

class PracticeServer {
public:
    // Returns once it listens. Throws if it cannot start.
    explicit PracticeServer(const std::filesystem::path& program);
    ~PracticeServer();

    const Address& address() const { return address_; }

private:
    struct Process;

    std::unique_ptr<Process> process_;
    Address address_{"127.0.0.1"};
};

}  // namespace periapsis
