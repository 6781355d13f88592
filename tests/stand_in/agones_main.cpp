// Serves agones.h on an address of loopback, for three servers on that address.
// Usage: agones_stand_in IP
//
// Kubernetes is on TCP 16443. Server N, from 1, is to listen on UDP 1770N, and its sidecar is on TCP 1935N of
// 127.0.0.1. A POST to a sidecar's /died does what Agones does when it notices that. It takes requests of up
// to 4 kB, which is about 30 public rooms on a server.
#include <boost/asio/io_context.hpp>

#include "tests/stand_in/agones.h"

int main(int argc, char** argv) {
    using namespace periapsis;
    if (argc != 2) return 2;
    boost::asio::io_context io;
    stand_in::Agones agones;
    for (int number = 1; number <= 3; ++number) {
        const std::string name = "server-" + std::to_string(number);
        agones.add(name, argv[1], {17700 + number}, 4);
        serve_http(io, {loopback_ip, static_cast<std::uint16_t>(19350 + number)},
                   [&agones, name](const HttpRequest& request) {
                       if (request.path != "/died") return agones.ask_sidecar(name, request);
                       agones.servers.at(name).status.state = "Unhealthy";
                       return HttpReply{};
                   });
    }
    serve_http(io, resolve({argv[1], 16443}).front(),
               [&agones](const HttpRequest& request) { return agones.ask_kubernetes(request); });
    while (true) {
        io.run_for(100ms);
        agones.sync();
    }
}
