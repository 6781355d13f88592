// Catches ENet's calls to its own platform layer, with the linker's --wrap. That needs ENet as a static
// library.
#include "common/link/enet_seam.h"

thread_local constinit periapsis::EnetIo* periapsis::current_enet_io = nullptr;

using namespace periapsis;

extern "C" {

decltype(enet_socket_send) __real_enet_socket_send;
decltype(enet_socket_receive) __real_enet_socket_receive;
decltype(enet_time_get) __real_enet_time_get;

int __wrap_enet_socket_send(ENetSocket socket, const ENetAddress* to, const ENetBuffer* parts,
                            std::size_t count) {
    if (socket != ENET_SOCKET_NULL) return __real_enet_socket_send(socket, to, parts, count);
    return current_enet_io->send(to_endpoint(*to), {parts, count});
}

int __wrap_enet_socket_receive(ENetSocket socket, ENetAddress* from, ENetBuffer* parts, std::size_t count) {
    if (socket != ENET_SOCKET_NULL) return __real_enet_socket_receive(socket, from, parts, count);
    Endpoint sender;
    const int size = current_enet_io->receive(sender, *parts);
    *from = to_enet(sender);
    return size;
}

enet_uint32 __wrap_enet_time_get() {
    if (current_enet_io == nullptr) return __real_enet_time_get();
    return static_cast<enet_uint32>(current_enet_io->now().time_since_epoch() / 1ms);
}
}
