#include "server/transport/transport.h"

#include <algorithm>

#include "common/base/prefetch.h"
#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "proto/lobby.pb.h"

namespace periapsis {
namespace {

// Each takes about 0.15 ms, so a rush of newcomers is spread out rather than make a tick late.
constexpr int handshakes_per_wake = 8;
// Enough for those who come between two sweeps.
constexpr std::size_t slots_kept_free = 96;
constexpr Duration farewell_period = 1s;

void write_refusal(const Refusal& refusal, pb::Refusal& message) {
    message.set_reason(std::string(name_of(refusal.reason())));
    message.set_text(refusal.what());
}

}  // namespace

Transport::Transport(const Limits& limits, Identity identity, std::string client_url, DatagramSocket& socket,
                     Stats& stats, int returning)
    : limits_(limits),
      identity_(std::move(identity)),
      client_url_(std::move(client_url)),
      socket_(socket),
      stats_(stats),
      connections_(
          std::min<std::size_t>(std::max(limits.max_players, returning) + spare_connections, max_peers)),
      host_(connections_.size(), socket) {}

void Transport::prefetch(PeerIndex peer) const {
    const Connection& connection = connections_[peer];
    prefetch_memory(connection);
    host_.prefetch(peer);
    if (connection.cipher) connection.cipher->prefetch();
}

std::span<const Transport::Event> Transport::receive(TimePoint now) {
    now_ = now;
    events_.clear();
    messages_.clear();
    for (int count = 0; count < max_datagrams_per_read; ++count) {
        const auto arrival = socket_.receive(now);
        if (!arrival) break;
        filter(*arrival);
    }
    while (const auto event = host_.next_event(now)) {
        if (event->kind == Host::Event::Kind::connected) on_connect(event->peer);
        if (event->kind == Host::Event::Kind::disconnected) on_disconnect(event->peer);
        if (event->kind == Host::Event::Kind::message && event->channel == Channel::reliable)
            on_reliable(event->peer, event->message);
    }
    answer_offers();

    // The buffer has stopped growing, so the events can now point into it.
    std::size_t offset = 0;
    for (Event& event : events_) {
        event.message = std::string_view(messages_).substr(offset, event.message.size());
        offset += event.message.size();
    }
    return events_;
}

void Transport::add_message_event(Event::Kind kind, PeerIndex peer) {
    events_.push_back({kind, peer, plain_});
    messages_ += plain_;
}

void Transport::filter(const DatagramSocket::Arrival& arrival) {
    const std::string_view bytes = arrival.datagram;
    stats_.received_bytes.add(bytes.size());
    stats_.received_datagrams.add();
    if (bytes.size() > max_datagram_bytes) return stats_.count(Drop::too_large);
    if (bytes.starts_with(hello_prefix)) return greet(arrival);
    if (const auto reason = inspect(bytes, limits_.max_message_bytes, datagram_))
        return stats_.count(*reason);
    datagram_.cookie ? filter_connect(arrival, *datagram_.cookie) : filter_traffic(arrival);
}

void Transport::greet(const DatagramSocket::Arrival& hello) {
    const Endpoint from = hello.from;
    const auto nonce = read_hello(hello.datagram);
    if (!nonce) return stats_.count(Drop::malformed);
    if (!is_admitting_) return;

    pb::Greeting greeting;
    greeting.set_nonce(*nonce);
    greeting.set_cookie(cookies_.issue(from, now_));
    greeting.set_people(headcount_);
    greeting.set_client_url(client_url_);
    if (connection_count_ == connections_.size()) greeting.set_door(pb::Greeting::SERVER_FULL);
    if (is_address_full(from.ip)) greeting.set_door(pb::Greeting::ADDRESS_FULL);
    const std::string reply = write_greeting(greeting);
    // The source address may be forged, so a reply must not amplify the request.
    if (reply.size() > hello.datagram.size()) return stats_.count(Drop::malformed);
    socket_.send(from, reply, now_);
}

bool Transport::is_address_full(Ip ip) const {
    const auto found = by_address_.find(ip);
    if (is_loopback(ip) || found == by_address_.end()) return false;
    // Silent ones do not count, or a household that reconnects after an outage would be blocked by its own
    // old connections.
    return std::ranges::count_if(found->second, [this](PeerIndex peer) {
               return now_ - connections_[peer].last_heard < silence_limit;
           }) >= limits_.max_connections_per_address;
}

void Transport::filter_connect(const DatagramSocket::Arrival& arrival, std::uint32_t cookie) {
    const Ip ip = arrival.from.ip;
    if (!cookies_.is_good(cookie, arrival.from, now_)) return stats_.count(Drop::bad_cookie);
    // Each connect makes ENet walk all its slots, and holds one for seconds.
    const Rate rate{2 * limits_.max_connections_per_address, std::chrono::seconds(limits_.handshake_s)};
    if (!is_admitting_ || is_address_full(ip) || !connects_.spend(ip, rate, now_))
        return stats_.count(Drop::too_fast);
    has_new_peers_ = true;
    socket_.keep_route(now_);
    // This limit counts the silent and half-open connections too.
    host_.deliver(arrival,
                  is_loopback(ip) ? max_peers : std::size_t{3} * limits_.max_connections_per_address);
}

void Transport::filter_traffic(const DatagramSocket::Arrival& arrival) {
    const PeerIndex peer = datagram_.peer;
    if (peer >= connections_.size() || host_.endpoint_of(peer) != arrival.from)
        return stats_.count(Drop::stray);
    Connection& connection = connections_[peer];
    const Rate rate{limits_.max_datagrams_per_s, 1s};
    if (!connection.datagrams.allows(rate, now_)) return stats_.count(Drop::too_fast);

    // Inputs bypass ENet, which would copy each three times, drop a replay without counting it, and let one
    // forged sequence number shut the real ones out.
    for (const std::string_view message : datagram_.stream_messages) {
        if (connection.state != Connection::State::open) break;
        // Checked first, so that a forgery does not count against the real client's rate.
        if (!decrypt(peer, Channel::stream, message)) return;
        if (!connection.datagrams.spend(rate, now_)) return stats_.count(Drop::too_fast);
        add_message_event(Event::Kind::input, peer);
    }
    if (datagram_.stream_messages.empty() || connection.state != Connection::State::open)
        connection.datagrams.spend(rate, now_);
    if (datagram_.needs_enet) host_.deliver(arrival);
}

bool Transport::decrypt(PeerIndex peer, Channel channel, std::string_view sealed) {
    Connection& connection = connections_[peer];
    const PacketCipher::Verdict verdict = connection.cipher->open(channel, sealed, plain_);
    if (verdict == PacketCipher::Verdict::genuine) {
        connection.last_heard = now_;
    } else {
        stats_.count(verdict == PacketCipher::Verdict::forged ? Drop::forged : Drop::replayed);
    }
    return verdict == PacketCipher::Verdict::genuine;
}

void Transport::on_connect(PeerIndex peer) {
    // ENet can reuse a slot without having reported that it was freed.
    on_disconnect(peer);
    const Ip ip = ip_of(peer);
    // Many connects can pass the filter together, before the first of them is counted.
    if (is_address_full(ip)) return host_.forget(peer);
    connections_[peer] = {.state = Connection::State::awaiting_offer,
                          .ip = ip,
                          .last_heard = now_,
                          .deadline = now_ + std::chrono::seconds(limits_.handshake_s)};
    by_address_[ip].push_back(peer);
    ++connection_count_;
}

void Transport::on_reliable(PeerIndex peer, std::string_view message) {
    Connection& connection = connections_[peer];
    if (connection.state == Connection::State::awaiting_offer) {
        connection.state = Connection::State::queued;
        offers_.emplace_back(peer, message);
    } else if (connection.state == Connection::State::open) {
        // After a forgery, ENet will not deliver the real message, so the client must reconnect.
        decrypt(peer, Channel::reliable, message) ? add_message_event(Event::Kind::request, peer)
                                                  : close(peer);
    }
}

void Transport::answer_offers() {
    for (int done = 0; done < handshakes_per_wake && !offers_.empty(); ++done) {
        const PeerIndex peer = offers_.front().first;
        const auto accepted = identity_.accept(offers_.front().second);
        offers_.pop_front();
        if (!accepted) {
            stats_.count(Drop::malformed);
            close(peer);
            continue;
        }
        host_.send(peer, Channel::reliable, accepted->answer);
        connections_[peer].cipher = accepted->cipher;
        connections_[peer].state = Connection::State::open;
        events_.push_back({Event::Kind::opened, peer});
    }
}

void Transport::on_disconnect(PeerIndex peer) {
    Connection& connection = connections_[peer];
    if (connection.state == Connection::State::free) return;
    if (connection.state == Connection::State::open) events_.push_back({Event::Kind::closed, peer});
    std::erase_if(offers_, [peer](const auto& offer) { return offer.first == peer; });
    std::vector<PeerIndex>& neighbours = by_address_[connection.ip];
    std::erase(neighbours, peer);
    if (neighbours.empty()) by_address_.erase(connection.ip);
    --connection_count_;
    connection = {};
}

void Transport::close(PeerIndex peer) {
    host_.forget(peer);
    on_disconnect(peer);
}

// A few addresses could otherwise take every slot, and shut out newcomers and resumes alike.
void Transport::keep_slots_free() {
    std::vector<std::pair<Ip, PeerIndex>> unprotected;
    std::size_t free = 0;
    for (PeerIndex peer = 0; peer < connections_.size(); ++peer) {
        const Connection& connection = connections_[peer];
        if (connection.state == Connection::State::free && !host_.is_half_open(peer)) {
            if (++free == slots_kept_free) return;
        } else if (connection.state != Connection::State::open || !connection.is_protected) {
            unprotected.emplace_back(ip_of(peer), peer);
        }
    }
    // The address with the most unprotected connections loses first, and none loses its last.
    std::map<Ip, int> held;
    std::vector<std::pair<int, PeerIndex>> by_excess;
    for (const auto& [ip, peer] : unprotected) {
        if (const int others = held[ip]++; others > 0) by_excess.emplace_back(others, peer);
    }
    std::ranges::sort(by_excess, std::greater());
    by_excess.resize(std::min(by_excess.size(), slots_kept_free - free));
    for (const auto& excess : by_excess) close(excess.second);
}

std::span<const Transport::Event> Transport::sweep() {
    events_.clear();
    if (std::exchange(has_new_peers_, false)) keep_slots_free();
    connects_.forget_refilled(now_);

    const Host::Traffic sent = host_.take_sent();
    stats_.sent_bytes.add(sent.bytes);
    stats_.sent_datagrams.add(sent.datagrams);

    const bool samples_round_trips = now_ >= next_round_trips_;
    if (samples_round_trips) next_round_trips_ = now_ + 2s;
    host_.expire_half_open(std::chrono::seconds(limits_.handshake_s));
    for (PeerIndex peer = 0; peer < connections_.size(); ++peer) {
        const Connection& connection = connections_[peer];
        if (connection.state == Connection::State::free) continue;
        if (samples_round_trips && connection.state == Connection::State::open)
            stats_.round_trips.add(host_.round_trip(peer));
        const std::size_t unacknowledged = host_.unacknowledged_bytes(peer);
        const bool is_over =
            connection.state == Connection::State::open
                ? now_ - connection.last_heard >= connection_timeout ||
                      unacknowledged > max_unacknowledged_bytes ||
                      (samples_round_trips && host_.is_stuck(peer))
                : now_ >= connection.deadline ||
                      (connection.state == Connection::State::closing && unacknowledged == 0);
        if (is_over) {
            close(peer);
        } else if (now_ - connection.last_sent >= heartbeat_period) {
            send(peer, Channel::stream, {});
        }
    }
    return events_;
}

void Transport::send(PeerIndex peer, Channel channel, std::string_view message) {
    Connection& connection = connections_[peer];
    if (connection.state != Connection::State::open) return;
    connection.cipher->seal(channel, message, sealed_);
    host_.send(peer, channel, sealed_);
    if (channel == Channel::stream) connection.last_sent = now_;
}

void Transport::send(PeerIndex peer, const pb::Notice& notice) {
    send(peer, Channel::reliable, notice.SerializeAsString());
}

void Transport::send_to_all(const pb::Notice& notice) {
    const std::string message = notice.SerializeAsString();
    for (PeerIndex peer = 0; peer < connections_.size(); ++peer) send(peer, Channel::reliable, message);
}

void Transport::refuse(PeerIndex peer, const Refusal& refusal) {
    stats_.count(refusal.reason());
    pb::Notice notice;
    write_refusal(refusal, *notice.mutable_refusal());
    send(peer, notice);
}

void Transport::dismiss(PeerIndex peer, const Refusal& farewell) {
    if (connections_[peer].state != Connection::State::open) return;
    pb::Notice notice;
    write_refusal(farewell, *notice.mutable_farewell());
    send(peer, notice);
    connections_[peer].state = Connection::State::closing;
    connections_[peer].deadline = now_ + farewell_period;
}

}  // namespace periapsis
