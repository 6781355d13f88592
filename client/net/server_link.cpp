#include "client/net/server_link.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

constexpr std::uint32_t max_redirects = 3;
// How long a redirect's address is dialled alone, before the origin is tried again.
constexpr Duration redirect_timeout = 4s;
// After one forged or very late acknowledgement, ENet may not resend a resume or its answer before the seat's
// hold runs out. A new connection does.
constexpr Duration resume_timeout = 5s;
// With the time that a connection takes to open, this stays under 10 s.
constexpr Duration welcome_limit = 7s;
// A longer gap between two updates means that the process or its computer was suspended.
constexpr Duration suspension = 3s;

Ending no_answer(const Address& address) {
    return {"no_answer",
            fmt::format("No answer from {} on UDP port {}. Check the address, that the server is running, "
                        "and that its firewall lets UDP port {} through.",
                        address.host, address.port, address.port)};
}

Ending no_answer_after_redirect(const Address& gateway, const Address& server) {
    return {"no_answer", fmt::format("{} sent you on to UDP port {} of {}, which does not answer. Try again "
                                     "in a minute, or tell its operator.",
                                     to_string(gateway), server.port, server.host)};
}

// The welcome is the first message that fills a datagram, so its loss alone points to a small MTU.
Ending no_large_datagrams(const Address& address) {
    return {
        "no_answer",
        fmt::format("{} answers, but its larger messages do not arrive. Something on the way, such as a "
                    "VPN or a tunnel with a small MTU, drops UDP datagrams of {} bytes. Try another network.",
                    to_string(address), max_datagram_bytes)};
}

// A remote server must not redirect a player to loopback or to a multicast address.
bool may_redirect_to(Ip ip, Ip from) {
    constexpr Ip first_multicast = 0xE0000000;
    return ip >> 24 != 0 && ip < first_multicast && (!is_loopback(ip) || is_loopback(from));
}

bool is_out_of_capacity(std::string_view reason) {
    constexpr std::array reasons{Reason::draining, Reason::overloaded, Reason::server_full,
                                 Reason::unavailable};
    return std::ranges::any_of(reasons, [reason](Reason one) { return name_of(one) == reason; });
}

}  // namespace

ServerLink::ServerLink(Address address, FindServer find_server, std::string identity_key,
                       DatagramSocketFactory make_socket, TimePoint now)
    : address_(std::move(address)),
      find_server_(std::move(find_server)),
      identity_key_(std::move(identity_key)),
      make_socket_(std::move(make_socket)),
      updated_at_(now),
      last_heard_(now) {}

void ServerLink::receive(TimePoint now, const Connection::Deliver& deliver) {
    if (now - std::exchange(updated_at_, now) > suspension) awake_since_ = now;
    if (!connection_) return;
    connection_->receive(now, deliver);
    // Hearing from a gateway does not show that our room is still there.
    if (!has_room_ || is_seated_) last_heard_ = connection_->last_heard();
}

bool ServerLink::keep_connected(bool server_is_restarting, TimePoint now) {
    if (state_ == State::closed) return false;
    if (has_room_ && !is_seated_ && now - connected_at_ >= resume_timeout) hang_up(now);
    if (connection_ && connection_->state() == Connection::State::closed) connection_.reset();

    if (connection_ && now - connection_->last_heard() < silence_limit) {
        state_ = State::connected;
        dialer_.reset();
    } else if (state_ == State::connected) {
        state_ = State::reconnecting;
    }
    const bool has_opened = state_ != State::connected && dial(now);
    if (auto ending = missed_deadline(server_is_restarting, now)) close(std::move(*ending), now);
    return has_opened;
}

bool ServerLink::dial(TimePoint now) {
    if (!dialer_) dialer_.emplace(make_socket_, now);
    std::vector<Endpoint> servers;
    try {
        servers = servers_to_try(now);
    } catch (const std::runtime_error& error) {
        close({"no_answer", as_sentence(error.what())}, now);
        return false;
    }
    if (auto connection = dialer_->update(servers, now)) {
        adopt(std::move(connection), now);
        return true;
    }
    // A server that answers nothing at all is down, so the missing welcome is no sign of a small MTU.
    if (now - dialer_->began() >= redirect_timeout) unwelcomed_since_.reset();

    const std::optional<Ending> rejection = dialer_->rejection();
    const bool is_unanswered = waited_since(last_heard_, now) >= redirect_timeout;
    if ((rejection || is_unanswered) && retry_on_another_server(now)) return false;
    if (is_unanswered && retry_at_origin(now)) return false;
    // A greeting is not sealed and can be forged, so a single rejection must not cost a seat.
    if (rejection &&
        (is_first_contact() || (rejection->reason == "version" && dialer_->is_rejection_confirmed())))
        close(*rejection, now);
    return false;
}

std::vector<Endpoint> ServerLink::servers_to_try(TimePoint now) const {
    std::vector<Endpoint> servers;
    if (server_ != Endpoint()) servers.push_back(server_);
    // The room's port or server may have gone, and then the origin knows what became of the room.
    const bool may_have_gone =
        state_ != State::redirecting || (has_room_ && now - redirected_at_ >= redirect_timeout);
    if (server_ != origin_ && !may_have_gone) return servers;
    for (const Endpoint address : find_server_(now)) {
        if (address != server_) servers.push_back(address);
    }
    return servers;
}

void ServerLink::adopt(std::unique_ptr<Connection> connection, TimePoint now) {
    hang_up(now);
    dialer_.reset();
    state_ = State::connected;
    connection_ = std::move(connection);
    connected_at_ = now;
    is_seated_ = false;
    const Endpoint reached = connection_->server();
    if (server_ == origin_) server_ = origin_ = reached;
    if (reached != server_) {
        origin_ = reached;
        reset_redirects();
    }
    // The player did not choose this address, so they are not asked whether to trust a new identity there.
    if (reached != origin_ && connection_->identity_key() != identity_key_) {
        return close({"bad_redirect",
                      fmt::format("{} sent you on to {}, where another server answers. Tell its operator.",
                                  to_string(address_), to_string(address_of(reached)))},
                     now);
    }
    if (!unwelcomed_since_) unwelcomed_since_ = now;
    if (!has_room_) last_heard_ = now;

    const std::string pinned = std::exchange(identity_key_, connection_->identity_key());
    if (!pinned.empty() && pinned != identity_key_) {
        return close(
            {"identity_changed",
             fmt::format("{} is not the server that you met there before. Its operator may have set it up "
                         "afresh, or someone may be posing as it. Its identity is now {}.",
                         to_string(address_), fingerprint(identity_key_))},
            now);
    }
    if (entry_) send(Channel::reliable, entry_->SerializeAsString());
}

bool ServerLink::is_first_contact() const {
    return state_ == State::connecting || (state_ == State::redirecting && !has_room_);
}

std::optional<Ending> ServerLink::missed_deadline(bool server_is_restarting, TimePoint now) const {
    if (state_ == State::closed) return std::nullopt;
    if (state_ == State::connected) {
        if (unwelcomed_since_ &&
            waited_since(*unwelcomed_since_, now) >= (has_room_ ? entry_limit : welcome_limit))
            return no_large_datagrams(address_);
        if (!entry_ || has_room_ || waited_since(entry_made_at_, now) < entry_limit + connect_limit)
            return std::nullopt;
        return Ending{"no_answer", fmt::format("{} is too busy to answer your request. Try again in a while.",
                                               to_string(address_))};
    }
    const Duration silence = waited_since(last_heard_, now);
    if (is_first_contact()) {
        if (silence < (has_retried_origin_ ? connect_limit - redirect_timeout : connect_limit))
            return std::nullopt;
        if (placement_) return no_answer_after_redirect(address_, address_of(server_));
        if (server_ != Endpoint()) return no_answer(address_of(server_));
        if (dialer_ && dialer_->has_tried()) return no_answer(address_);
        return Ending{"no_answer", fmt::format("The look-up of \"{}\" got no answer.", address_.host)};
    }
    const bool awaits_server = entry_ || server_is_restarting;
    if (silence < (has_room_ ? reconnect_limit : awaits_server ? entry_limit : connect_limit))
        return std::nullopt;
    return Ending{"lost", fmt::format("The connection to {} was lost.", to_string(address_))};
}

Address ServerLink::address_of(Endpoint server) const {
    return {server.ip == origin_.ip ? address_.host : to_string(server.ip), server.port};
}

void ServerLink::enter(pb::Enter request) {
    placement_.reset();
    has_retried_origin_ = false;
    entry_made_at_ = updated_at_;
    *entry_.emplace().mutable_enter() = std::move(request);
    send(Channel::reliable, entry_->SerializeAsString());
}

void ServerLink::on_seated() {
    server_ = connection_->server();
    is_seated_ = true;
    redirects_ = 0;
}

void ServerLink::on_room(const std::string& code) {
    has_room_ = true;
    entry_->mutable_enter()->set_resume(code);
    entry_->mutable_enter()->clear_redirects();
}

void ServerLink::on_redirect(const pb::Redirect& redirect, TimePoint now) {
    if (!entry_) return;
    const Endpoint from = connection_->server();
    // A shard names another by a step from its own port; a gateway gives a whole address.
    const bool is_step = redirect.ip() == 0;
    const Ip ip = is_step ? from.ip : redirect.ip();
    const std::int64_t port = is_step ? std::int64_t{from.port} + redirect.port_step() : redirect.port();
    if (++redirects_ > max_redirects || port < 1 || port > UINT16_MAX ||
        !(is_step || may_redirect_to(ip, from.ip))) {
        return close(
            {"bad_redirect",
             fmt::format("{} kept redirecting you, but not to the room. Try again, or tell its operator.",
                         to_string(address_))},
            now);
    }
    pb::Enter& enter = *entry_->mutable_enter();
    enter.set_redirects(is_step ? enter.redirects() + 1 : 0);
    if (!is_step) placement_ = redirect;
    redirect_to({ip, static_cast<std::uint16_t>(port)}, now);
}

bool ServerLink::on_entry_refused(std::string_view reason, TimePoint now) {
    if (is_out_of_capacity(reason) && retry_on_another_server(now)) return true;
    entry_.reset();
    reset_redirects();
    // Only the origin knows the other servers, so the next request must start there again.
    if (server_ != origin_) redirect_to(origin_, now);
    return false;
}

// A gateway's list of servers is a little old, so the one that it chose for a new room may have stopped.
bool ServerLink::retry_on_another_server(TimePoint now) {
    if (!placement_ || !entry_) return false;
    pb::Enter& enter = *entry_->mutable_enter();
    if (enter.has_failed() || !(enter.has_create() || enter.has_quick())) return false;
    *enter.mutable_failed() = *std::exchange(placement_, std::nullopt);
    reset_redirects();
    last_heard_ = now;
    redirect_to(origin_, now);
    return true;
}

// A shard's port does not answer. The server may have just restarted with fewer shards, so ask once more.
bool ServerLink::retry_at_origin(TimePoint now) {
    if (state_ != State::redirecting || has_room_ || placement_ || std::exchange(has_retried_origin_, true))
        return false;
    reset_redirects();
    redirect_to(origin_, now);
    state_ = State::reconnecting;
    return true;
}

void ServerLink::reset_redirects() {
    redirects_ = 0;
    if (entry_) entry_->mutable_enter()->clear_redirects();
}

void ServerLink::redirect_to(Endpoint server, TimePoint now) {
    hang_up(now);
    dialer_.reset();
    state_ = State::redirecting;
    server_ = server;
    redirected_at_ = now;
}

void ServerLink::close(Ending ending, TimePoint now) {
    if (std::exchange(state_, State::closed) == State::closed) return;
    hang_up(now);
    dialer_.reset();
    ending_ = std::move(ending);
}

void ServerLink::send(Channel channel, std::string_view message) {
    if (connection_) connection_->send(channel, message);
}

void ServerLink::flush(TimePoint now) {
    if (connection_) connection_->flush(now);
}

void ServerLink::hang_up(TimePoint now) {
    if (connection_) connection_->hang_up(now);
}

}  // namespace periapsis
