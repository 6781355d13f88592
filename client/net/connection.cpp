#include "client/net/connection.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "common/base/version.h"
#include "common/link/greeting.h"
#include "proto/link.pb.h"

namespace periapsis {
namespace {

std::string update_advice(const pb::Greeting& greeting) {
    const std::string url = clean_text(greeting.client_url(), max_client_url_bytes);
    return url.empty() ? "Update your game to join it."
                       : "Update your game to join it. Its operator points to " + url;
}

std::optional<Ending> rejection_in(const pb::Greeting& greeting) {
    if (greeting.protocol() != protocol_version) {
        return Ending{
            "version",
            fmt::format("The server runs Periapsis {} (protocol {}), and you have {} (protocol {}). {}",
                        clean_text(greeting.release(), 24), greeting.protocol(), release, protocol_version,
                        greeting.protocol() > protocol_version ? update_advice(greeting)
                                                               : "Its operator must update it.")};
    }
    if (greeting.door() == pb::Greeting::OPEN) return std::nullopt;
    if (greeting.door() == pb::Greeting::ADDRESS_FULL) {
        return Ending{"server_full", "The server takes no more connections from your address."};
    }
    return Ending{"server_full", "The server is full. Try again in a while."};
}

}  // namespace

Connection::Connection(Endpoint server, std::unique_ptr<DatagramSocket> socket, TimePoint now)
    : server_(server),
      socket_(std::move(socket)),
      host_(1, *socket_),
      nonce_(secret_number()),
      now_(now),
      last_heard_(now) {
    socket_->send(server, write_hello(nonce_), now);
    host_.flush(now);
}

void Connection::receive(TimePoint now, const Deliver& deliver) {
    const bool was_open = state_ == State::open;
    now_ = now;
    if (state_ != State::closed) read_socket();
    if (host_.is_stuck(0)) hang_up(now);
    if (state_ == State::greeting && cookie_) {
        host_.connect(server_, *cookie_);
        state_ = State::connecting;
    }
    if (!was_open) return;
    for (const auto& [channel, message] : inbox_) deliver(channel, message);
    inbox_.clear();
}

void Connection::read_socket() {
    for (int count = 0; count < max_datagrams_per_read; ++count) {
        const auto arrival = socket_->receive(now_);
        if (!arrival) break;
        if (arrival->from != server_) continue;
        state_ == State::greeting ? read_greeting_from(arrival->datagram) : host_.deliver(*arrival);
    }
    while (const auto event = host_.next_event(now_)) {
        switch (event->kind) {
            case Host::Event::Kind::connected:
                last_heard_ = now_;
                state_ = State::exchanging;
                host_.send(event->peer, Channel::reliable, exchange_.emplace().offer());
                break;
            case Host::Event::Kind::message: on_message(event->channel, event->message); break;
            case Host::Event::Kind::disconnected: state_ = State::closed; break;
        }
    }
}

void Connection::read_greeting_from(std::string_view datagram) {
    pb::Greeting greeting;
    if (!read_greeting(datagram, greeting) || greeting.nonce() != nonce_) return;
    last_heard_ = now_;
    rejection_ = rejection_in(greeting);
    if (rejection_) {
        state_ = State::closed;
    } else {
        cookie_ = greeting.cookie();
    }
}

void Connection::on_message(Channel channel, std::string_view message) {
    if (state_ == State::exchanging && channel == Channel::reliable) {
        const auto agreed = exchange_->finish(message);
        state_ = agreed ? State::open : State::closed;
        if (!agreed) return;
        cipher_ = agreed->cipher;
        identity_key_ = agreed->identity_key;
        last_heard_ = now_;
    } else if (state_ == State::open) {
        if (cipher_->open(channel, message, scratch_) == PacketCipher::Verdict::genuine) {
            // Only the stream counts: a forged sequence number can make ENet drop it while notices arrive.
            if (channel == Channel::stream) last_heard_ = now_;
            inbox_.emplace_back(channel, scratch_);
        } else if (channel == Channel::reliable) {
            // ENet will not deliver the real one now, so only a new connection can mend the order.
            state_ = State::closed;
        }
    }
}

void Connection::send(Channel channel, std::string_view message) {
    if (state_ != State::open) return;
    cipher_->seal(channel, message, scratch_);
    host_.send(0, channel, scratch_);
}

void Connection::hang_up(TimePoint now) {
    host_.hang_up(0, now);
    state_ = State::closed;
}

}  // namespace periapsis
