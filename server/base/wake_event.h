// Wakes a sleeping thread, without a lock. doorbell_linux.cpp has the system calls.
#pragma once

#include "common/base/clock.h"

namespace periapsis {

class WakeEvent {
public:
    WakeEvent();
    ~WakeEvent();
    WakeEvent(const WakeEvent&) = delete;
    WakeEvent& operator=(const WakeEvent&) = delete;

    void ring() const;
    void silence() const;
    // Readable while it rings.
    int descriptor() const { return descriptor_; }

    // Returns when it rings, when `socket` has a datagram, or at `deadline`.
    void wait(int socket, TimePoint deadline) const;

private:
    int descriptor_;
};

}  // namespace periapsis
