#include "server/transport/transport.h"

#include <algorithm>

#include "common/base/prefetch.h"
#include "common/link/greeting.h"
#include "proto/link.pb.h"
#include "proto/lobby.pb.h"
#include "server/rooms/describe.h"

namespace periapsis {
namespace {

// Each takes about 0.15 ms, so a rush of newcomers is spread out rather than make a tick late.
constexpr int handshakes_per_wake = 8;
// Enough for those who come between two sweeps.
constexpr std::size_t slots_kept_free = 96;
constexpr Duration farewell_period = 1s;

}  // namespace

Transport::Transport(const Limits& limits, Identity identity, std::string client_url,
                     std::unique_ptr<DatagramSocket> wire, Stats& stats, Handler& handler, int returning)
    : limits_(limits),
      identity_(std::move(identity)),
      client_url_(std::move(client_url)),
      stats_(stats),
      handler_(handler),
      links_(std::min<std::size_t>(std::max(limits.max_players, returning) + spare_connections, max_peers)),
      host_(links_.size(), std::move(wire)) {}

void Transport::prefetch(PeerIndex peer) const {
    const Link& link = links_[peer];
    prefetch_memory(link);
    host_.prefetch(peer);
    if (link.cipher) link.cipher->prefetch();
}

void Transport::receive(TimePoint now) {
    now_ = now;
    host_.service(now, *this);
    answer_offers();
}

bool Transport::drop(Drop reason) {
    stats_.count(reason);
    return false;
}

bool Transport::screen(Endpoint from, std::string_view bytes) {
    if (bytes.size() > max_datagram_bytes) return drop(Drop::too_large);
    if (bytes.starts_with(hello_prefix)) {
        greet(from, bytes);
        return false;
    }
    if (const auto reason = inspect(bytes, limits_.max_message_bytes, datagram_)) return drop(*reason);
    return datagram_.cookie ? screen_connect(from, *datagram_.cookie) : screen_traffic(from);
}

void Transport::greet(Endpoint from, std::string_view hello) {
    const auto nonce = read_hello(hello);
    if (!nonce) return stats_.count(Drop::malformed);
    if (!is_admitting_) return;

    pb::Greeting greeting;
    greeting.set_nonce(*nonce);
    greeting.set_cookie(cookies_.issue(from, now_));
    greeting.set_people(headcount_);
    greeting.set_client_url(client_url_);
    if (connections_ == links_.size()) greeting.set_door(pb::Greeting::SERVER_FULL);
    if (is_address_full(from.ip)) greeting.set_door(pb::Greeting::ADDRESS_FULL);
    const std::string reply = write_greeting(greeting);
    // The address may be forged, and must gain its forger nothing.
    if (reply.size() > hello.size()) return stats_.count(Drop::malformed);
    host_.send_raw(from, reply, now_);
}

bool Transport::is_address_full(Ip ip) const {
    const auto found = by_address_.find(ip);
    if (is_loopback(ip) || found == by_address_.end()) return false;
    // Silent ones do not count, or a household that reconnects after an outage would be in its own way.
    return std::ranges::count_if(found->second, [this](PeerIndex peer) {
               return now_ - links_[peer].last_heard < silence_limit;
           }) >= limits_.max_connections_per_address;
}

bool Transport::screen_connect(Endpoint from, std::uint32_t cookie) {
    if (!cookies_.is_good(cookie, from, now_)) return drop(Drop::bad_cookie);
    if (!is_admitting_ || is_address_full(from.ip)) return drop(Drop::too_fast);
    // ENet walks all its slots for each, and a slot is held for seconds.
    const Rate rate{2 * limits_.max_connections_per_address, std::chrono::seconds(limits_.handshake_s)};
    if (!connects_.spend(from.ip, rate, now_)) return drop(Drop::too_fast);
    has_new_peers_ = true;
    // This bounds the silent and the half-open as well.
    host_.expect_connect(is_loopback(from.ip) ? max_peers
                                              : std::size_t{3} * limits_.max_connections_per_address);
    return true;
}

bool Transport::screen_traffic(Endpoint from) {
    const PeerIndex peer = datagram_.peer;
    if (peer >= links_.size() || host_.endpoint_of(peer) != from) return drop(Drop::stray);
    Link& link = links_[peer];
    const Rate rate{limits_.max_datagrams_per_s, 1s};
    if (!link.datagrams.allows(rate, now_)) return drop(Drop::too_fast);

    // Inputs are taken here. ENet would copy each three times, drop a replay without counting it, and let one
    // forged sequence number shut the real ones out.
    for (const std::string_view message : datagram_.stream_messages) {
        if (link.state != Link::State::open) break;
        // A forgery spends none of the real client's allowance.
        if (!unseal(peer, Channel::stream, message)) return false;
        if (!link.datagrams.spend(rate, now_)) return drop(Drop::too_fast);
        if (!handler_.on_stream(peer, plain_)) stats_.count(Drop::malformed);
    }
    if (datagram_.stream_messages.empty() || link.state != Link::State::open)
        link.datagrams.spend(rate, now_);
    return datagram_.needs_enet;
}

bool Transport::unseal(PeerIndex peer, Channel channel, std::string_view sealed) {
    Link& link = links_[peer];
    const PacketCipher::Verdict verdict = link.cipher->open(channel, sealed, plain_);
    if (verdict == PacketCipher::Verdict::forged) return drop(Drop::forged);
    if (verdict == PacketCipher::Verdict::replayed) return drop(Drop::replayed);
    link.last_heard = now_;
    return true;
}

void Transport::on_connect(PeerIndex peer) {
    // ENet can reuse a slot without having told us that it fell free.
    on_disconnect(peer);
    const Endpoint endpoint = host_.endpoint_of(peer);
    // Many can pass the screen together, before the first of them is counted.
    if (is_address_full(endpoint.ip)) return host_.forget(peer);
    links_[peer] = {.state = Link::State::awaiting_offer,
                    .endpoint = endpoint,
                    .last_heard = now_,
                    .deadline = now_ + std::chrono::seconds(limits_.handshake_s)};
    by_address_[endpoint.ip].push_back(peer);
    ++connections_;
}

void Transport::on_message(PeerIndex peer, Channel channel, std::string_view message) {
    Link& link = links_[peer];
    if (channel == Channel::stream) return;
    if (link.state == Link::State::awaiting_offer) {
        link.state = Link::State::queued;
        offers_.emplace_back(peer, message);
    } else if (link.state == Link::State::open) {
        // ENet will not deliver the real one now, so only a resume can mend the order.
        if (!unseal(peer, channel, message)) return close(peer);
        if (!handler_.on_reliable(peer, plain_)) stats_.count(Drop::malformed);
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
        links_[peer].cipher = accepted->cipher;
        links_[peer].state = Link::State::open;
        handler_.on_open(peer);
    }
}

void Transport::on_disconnect(PeerIndex peer) {
    Link& link = links_[peer];
    if (link.state == Link::State::free) return;
    if (link.state == Link::State::open) handler_.on_close(peer);
    std::erase_if(offers_, [peer](const auto& offer) { return offer.first == peer; });
    std::vector<PeerIndex>& neighbours = by_address_[link.endpoint.ip];
    std::erase(neighbours, peer);
    if (neighbours.empty()) by_address_.erase(link.endpoint.ip);
    --connections_;
    link = {};
}

void Transport::close(PeerIndex peer) {
    host_.forget(peer);
    on_disconnect(peer);
}

// A few addresses could otherwise take every slot, and shut out newcomers and resumes alike.
void Transport::keep_slots_free() {
    std::vector<std::pair<Ip, PeerIndex>> roomless;
    std::size_t free = 0;
    for (PeerIndex peer = 0; peer < links_.size(); ++peer) {
        const bool is_linked = links_[peer].state != Link::State::free;
        if (!is_linked && !host_.is_half_open(peer)) {
            if (++free == slots_kept_free) return;
        } else if (!is_linked || !handler_.is_in_room(peer)) {
            roomless.emplace_back(host_.endpoint_of(peer).ip, peer);
        }
    }
    // Whoever has the most loses first, and no one loses their last.
    std::map<Ip, int> held;
    std::vector<std::pair<int, PeerIndex>> by_excess;
    for (const auto& [ip, peer] : roomless) {
        if (const int others = held[ip]++; others > 0) by_excess.emplace_back(others, peer);
    }
    std::ranges::sort(by_excess, std::greater());
    by_excess.resize(std::min(by_excess.size(), slots_kept_free - free));
    for (const auto& excess : by_excess) close(excess.second);
}

void Transport::sweep() {
    if (std::exchange(has_new_peers_, false)) keep_slots_free();
    connects_.forget_those_whole_at(now_);

    const Host::Traffic traffic = host_.take_traffic();
    stats_.sent_bytes.add(traffic.sent_bytes);
    stats_.sent_datagrams.add(traffic.sent_datagrams);
    stats_.received_bytes.add(traffic.received_bytes);
    stats_.received_datagrams.add(traffic.received_datagrams);

    const bool samples_round_trips = now_ >= next_round_trips_;
    if (samples_round_trips) next_round_trips_ = now_ + 2s;
    host_.tidy(std::chrono::seconds(limits_.handshake_s));
    for (PeerIndex peer = 0; peer < links_.size(); ++peer) {
        const Link& link = links_[peer];
        if (link.state == Link::State::free) continue;
        if (samples_round_trips && link.state == Link::State::open)
            stats_.round_trips.add(host_.round_trip(peer));
        const std::size_t unheard = host_.unacknowledged_bytes(peer);
        const bool is_over =
            link.state == Link::State::open
                ? now_ - link.last_heard >= connection_timeout || unheard > max_unacknowledged_bytes ||
                      (samples_round_trips && host_.is_stuck(peer))
                : now_ >= link.deadline || (link.state == Link::State::closing && unheard == 0);
        if (is_over) {
            close(peer);
        } else if (now_ - link.last_sent >= heartbeat_period) {
            send(peer, Channel::stream, {});
        }
    }
}

void Transport::send(PeerIndex peer, Channel channel, std::string_view message) {
    Link& link = links_[peer];
    if (link.state != Link::State::open) return;
    link.cipher->seal(channel, message, sealed_);
    host_.send(peer, channel, sealed_);
    if (channel == Channel::stream) link.last_sent = now_;
}

void Transport::send(PeerIndex peer, const pb::Notice& notice) {
    send(peer, Channel::reliable, notice.SerializeAsString());
}

void Transport::send_to_all(const pb::Notice& notice) {
    const std::string message = notice.SerializeAsString();
    for (PeerIndex peer = 0; peer < links_.size(); ++peer) send(peer, Channel::reliable, message);
}

void Transport::dismiss(PeerIndex peer, const Refusal& farewell) {
    pb::Notice notice;
    write_refusal(farewell, *notice.mutable_farewell());
    send(peer, notice);
    links_[peer].state = Link::State::closing;
    links_[peer].deadline = now_ + farewell_period;
}

}  // namespace periapsis
