#include <arpa/inet.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <system_error>
#include <utility>

#include "client/swarm/sockets.h"
#include "common/link/limits.h"

namespace periapsis {
namespace {

int checked(int result, const char* what) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), what);
    return result;
}

class RealSocket final : public Socket {
public:
    RealSocket(int epoll, Line& line) : epoll_(epoll), line_(line) {}

    void attach(int socket) override {
        socket_ = socket;
        epoll_event event{.events = EPOLLIN, .data = {.ptr = this}};
        checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, socket_, &event), "cannot watch a socket");
    }

    void change_port() override {
        const int fresh = checked(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), "cannot open a UDP socket");
        dup2(fresh, socket_);
        close(fresh);
        attach(socket_);
    }

    void send(Endpoint to, std::string_view datagram, TimePoint /*now*/) override {
        const sockaddr_in address{
            .sin_family = AF_INET, .sin_port = htons(to.port), .sin_addr = {htonl(to.ip)}};
        sendto(socket_, datagram.data(), datagram.size(), 0, reinterpret_cast<const sockaddr*>(&address),
               sizeof address);
    }

    std::optional<Arrival> receive(TimePoint /*now*/) override {
        // One for each poll: if more wait, the next poll says so, which is cheaper than asking in vain.
        if (!std::exchange(is_readable_, false)) return std::nullopt;
        thread_local std::array<char, max_datagram_bytes + 1> datagram;
        sockaddr_in from{};
        socklen_t from_size = sizeof from;
        const ssize_t size = recvfrom(socket_, datagram.data(), datagram.size(), 0,
                                      reinterpret_cast<sockaddr*>(&from), &from_size);
        // Like the tunnels that some players are behind, it drops what is over the limit.
        if (size < 0 || size == std::ssize(datagram)) return std::nullopt;
        return Arrival{{ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)},
                       {datagram.data(), static_cast<std::size_t>(size)}};
    }

    void flush(TimePoint /*now*/) override {}

    void on_readable(TimePoint now) {
        is_readable_ = true;
        line_.wake_at = now;
    }

private:
    int epoll_;
    Line& line_;
    int socket_ = -1;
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
