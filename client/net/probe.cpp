#include "client/net/probe.h"

#include "common/base/version.h"
#include "common/link/greeting.h"
#include "common/link/keys.h"
#include "common/link/udp_socket.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

std::optional<ProbeResult> probe_once(const std::vector<Endpoint>& servers) {
    UdpSocket socket;
    const std::uint64_t nonce = secret_number();
    const TimePoint sent = Clock::now();
    for (const Endpoint server : servers) socket.send(server, write_hello(nonce), sent);
    for (TimePoint now = sent; now - sent < 1s; now = Clock::now()) {
        socket.await_datagram(sent + 1s - now);
        const auto arrival = socket.receive(now);
        if (pb::Greeting answer;
            arrival && read_greeting(arrival->datagram, answer) && answer.nonce() == nonce)
            return ProbeResult{Clock::now() - sent, static_cast<int>(answer.people()),
                               answer.protocol() == protocol_version};
    }
    return std::nullopt;
}

}  // namespace

std::optional<ProbeResult> probe(const Address& address) {
    try {
        const std::vector<Endpoint> servers = resolve(address);
        const auto first = probe_once(servers);
        return first ? first : probe_once(servers);
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

}  // namespace periapsis
