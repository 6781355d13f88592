#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "server/base/wake_event.h"

namespace periapsis {

WakeEvent::WakeEvent() : descriptor_(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot make an eventfd");
}

WakeEvent::~WakeEvent() {
    close(descriptor_);
}

void WakeEvent::notify() const {
    eventfd_write(descriptor_, 1);
}

void WakeEvent::clear() const {
    eventfd_t rings = 0;
    eventfd_read(descriptor_, &rings);
}

void WakeEvent::wait(int socket, TimePoint deadline) const {
    const Duration left = std::max(deadline - Clock::now(), Duration::zero());
    const timespec timeout{.tv_sec = left / 1s, .tv_nsec = left % 1s / 1ns};
    std::array<pollfd, 2> watched{{{descriptor_, POLLIN, 0}, {socket, POLLIN, 0}}};
    ppoll(watched.data(), watched.size(), &timeout, nullptr);
    if (watched[0].revents != 0) clear();
}

}  // namespace periapsis
