#include "client/net/probe.h"

#include <thread>

#include "common/base/version.h"
#include "common/link/greeting.h"
#include "common/link/host.h"
#include "common/link/keys.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

struct Listener : Host::Listener {
    std::uint64_t nonce = secret_number();
    std::optional<pb::Greeting> answer;

    bool screen(Endpoint /*from*/, std::string_view datagram) override {
        if (pb::Greeting greeting; read_greeting(datagram, greeting) && greeting.nonce() == nonce)
            answer = greeting;
        return false;
    }
    void on_connect(PeerIndex /*peer*/) override {}
    void on_message(PeerIndex /*peer*/, Channel /*channel*/, std::string_view /*message*/) override {}
    void on_disconnect(PeerIndex /*peer*/) override {}
};

std::optional<ProbeResult> probe_once(const std::vector<Endpoint>& servers) {
    Host host(1, nullptr);
    Listener listener;
    const TimePoint sent = Clock::now();
    for (const Endpoint server : servers) host.send_raw(server, write_hello(listener.nonce), sent);
    for (TimePoint now = sent; now - sent < 1s; now = Clock::now()) {
        host.service(now, listener);
        if (const auto& answer = listener.answer) {
            return ProbeResult{now - sent, static_cast<int>(answer->people()),
                               answer->protocol() == protocol_version};
        }
        std::this_thread::sleep_for(1ms);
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
