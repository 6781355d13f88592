// Catches ENet's calls into the C library by defining those functions in the program. ENet's own functions
// cannot be replaced in that way, since some distributions bind them inside libenet. Any other caller's calls
// are passed on.
#include <dlfcn.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <ctime>

#include "common/link/enet_seam.h"

thread_local constinit periapsis::EnetIo* periapsis::current_enet_io = nullptr;

using namespace periapsis;

// With link-time optimisation, nothing else tells the compiler that a library calls these.
#define PERIAPSIS_HOOK extern "C" __attribute__((used, visibility("default")))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's names are reserved ones.
PERIAPSIS_HOOK ssize_t sendmsg(int socket, const msghdr* message, int flags) {
    static const auto next = reinterpret_cast<decltype(&sendmsg)>(dlsym(RTLD_NEXT, "sendmsg"));
    if (socket != ENET_SOCKET_NULL || current_enet_io == nullptr) return next(socket, message, flags);
    const auto& to = *static_cast<const sockaddr_in*>(message->msg_name);
    return current_enet_io->send({ntohl(to.sin_addr.s_addr), ntohs(to.sin_port)},
                                 {reinterpret_cast<const ENetBuffer*>(message->msg_iov),
                                  static_cast<std::size_t>(message->msg_iovlen)});
}

PERIAPSIS_HOOK ssize_t recvmsg(int socket, msghdr* message, int flags) {
    static const auto next = reinterpret_cast<decltype(&recvmsg)>(dlsym(RTLD_NEXT, "recvmsg"));
    if (socket != ENET_SOCKET_NULL || current_enet_io == nullptr) return next(socket, message, flags);
    Endpoint sender;
    const int size = current_enet_io->receive(sender, *reinterpret_cast<ENetBuffer*>(message->msg_iov));
    auto& from = *static_cast<sockaddr_in*>(message->msg_name);
    from.sin_addr.s_addr = htonl(sender.ip);
    from.sin_port = htons(sender.port);
    return size;
}

PERIAPSIS_HOOK int gettimeofday(timeval* time, void* /*obsolete_zone*/) {
    // Not system_clock, which some C++ libraries build on this very function.
    timespec real{};
    if (current_enet_io == nullptr) clock_gettime(CLOCK_REALTIME, &real);
    const Duration since_epoch = current_enet_io != nullptr ? current_enet_io->now().time_since_epoch()
                                                            : real.tv_sec * 1s + real.tv_nsec * 1ns;
    *time = {since_epoch / 1s, static_cast<suseconds_t>(since_epoch % 1s / 1us)};
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
