// Wakes a sleeping thread, without a lock. wake_event_linux.cpp has the system calls.
#pragma once

#include "common/base/clock.h"

namespace periapsis {

class WakeEvent {
public:
    WakeEvent();
    ~WakeEvent();
    WakeEvent(const WakeEvent&) = delete;
    WakeEvent& operator=(const WakeEvent&) = delete;

    void notify() const;
    void clear() const;
    // Readable from notify() until clear().
    int descriptor() const { return descriptor_; }

    // Returns when notified, when `socket` has a datagram, or at `deadline`.
    void wait(int socket, TimePoint deadline) const;

private:
    int descriptor_;
};

}  // namespace periapsis
