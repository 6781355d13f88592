#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <system_error>
#include <utility>

#include "client/swarm/sockets.h"
#include "common/link/limits.h"
#include "common/link/udp_socket.h"

namespace periapsis {
namespace {

int checked(int result, const char* what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
}

class RealSocket final : public Socket {
public:
    RealSocket(int epoll, Line& line) : epoll_(epoll), line_(line) { change_port(); }

    void change_port() override {
        socket_ = std::make_unique<UdpSocket>();
        epoll_event event{.events = EPOLLIN, .data = {.ptr = this}};
        checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, socket_->descriptor(), &event), "cannot watch a socket");
    }

    void send(Endpoint to, std::string_view datagram, TimePoint now) override {
        socket_->send(to, datagram, now);
    }

    std::optional<Arrival> receive(TimePoint now) override {
        // One read for each poll: if more are waiting, the next poll says so, which is cheaper than a failed
        // read.
        const auto arrival = std::exchange(is_readable_, false) ? socket_->receive(now) : std::nullopt;
        // Drops oversized datagrams, as the tunnels that some players are behind do.
        return arrival && arrival->datagram.size() <= max_datagram_bytes ? arrival : std::nullopt;
    }

    void on_readable(TimePoint now) {
        is_readable_ = true;
        line_.wake_at = now;
    }

private:
    int epoll_;
    Line& line_;
    std::unique_ptr<UdpSocket> socket_;
    bool is_readable_ = false;
};

}  // namespace

Sockets::Sockets() : epoll_(checked(epoll_create1(EPOLL_CLOEXEC), "cannot make an epoll")) {
    // Each player needs a descriptor, and several while it reconnects.
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

Sockets::~Sockets() {
    close(epoll_);
}

std::unique_ptr<Socket> Sockets::open(Line& line) const {
    return std::make_unique<RealSocket>(epoll_, line);
}

void Sockets::poll(TimePoint now) const {
    thread_local std::array<epoll_event, 4096> events;
    const int count = epoll_wait(epoll_, events.data(), events.size(), 0);
    for (int i = 0; i < count; ++i) static_cast<RealSocket*>(events[i].data.ptr)->on_readable(now);
}

}  // namespace periapsis
