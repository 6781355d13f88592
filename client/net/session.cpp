#include "client/net/session.h"

#include <fmt/format.h>

#include "client/net/sanitize.h"
#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/link/message.h"
#include "proto/play.pb.h"

namespace periapsis {
namespace {

constexpr Duration leave_limit = 1500ms;
constexpr std::size_t max_waiting_notices = 256;
constexpr std::uint32_t max_redirects = 3;
// How long the room's own server is tried alone, once the first address has had its say.
constexpr Duration redirect_patience = 4s;
// After one false or very late acknowledgement, ENet may not repeat a request or its answer while a seat is
// held.
constexpr Duration resume_patience = 5s;
// With the time that a connection takes to open, this stays under 10 s.
constexpr Duration welcome_limit = 7s;
// With so long between two updates, the process or its computer was suspended.
constexpr Duration suspension = 3s;

Ending no_answer(const Address& address) {
    return {"no_answer",
            fmt::format("No answer from {} on UDP port {}. Check the address, that the server is running, "
                        "and that its firewall lets UDP port {} through.",
                        address.host, address.port, address.port)};
}

Ending no_answer_beyond(const Address& gateway, const Address& server) {
    return {"no_answer", fmt::format("{} sent you on to UDP port {} of {}, which does not answer. Try again "
                                     "in a minute, or tell its operator.",
                                     to_string(gateway), server.port, server.host)};
}

// The welcome is the first message that fills a datagram.
Ending no_large_datagrams(const Address& address) {
    return {
        "no_answer",
        fmt::format("{} answers, but its larger messages do not arrive. Something on the way, such as a "
                    "VPN or a tunnel with a small MTU, drops UDP datagrams of {} bytes. Try another network.",
                    to_string(address), max_datagram_bytes)};
}

// A server on the internet has no business sending a player to their own computer, or to many at once.
bool may_go_to(Ip ip, Ip from) {
    constexpr Ip first_multicast = 0xE0000000;
    return ip >> 24 != 0 && ip < first_multicast && (!is_loopback(ip) || is_loopback(from));
}

bool is_want_of_space(std::string_view reason) {
    constexpr std::array reasons{Reason::draining, Reason::overloaded, Reason::server_full,
                                 Reason::unavailable};
    return std::ranges::any_of(reasons, [reason](Reason one) { return name_of(one) == reason; });
}

}  // namespace

Session::Session(SessionConfig config, TimePoint now)
    : config_(std::move(config)), last_heard_(now), updated_at_(now), next_send_at_(now) {}

void Session::update(TimePoint now) {
    if (state_.ending) return;
    if (now - std::exchange(updated_at_, now) > suspension) awake_since_ = now;
    if (connection_) {
        connection_->receive(now, [&](Channel channel, std::string_view message) {
            if (state_.ending) return;
            if (channel == Channel::stream) return on_snapshot(message, now);
            if (pb::Notice notice; parse_message(message, notice) && sanitize(notice)) on_notice(notice, now);
        });
        // A gateway that answers is no sign of our room.
        if (!state_.room || is_seated_) last_heard_ = connection_->last_heard();
    }
    if (leave_by_ && now >= *leave_by_) end({"left", ""}, now);
    if (!state_.ending) keep_connected(now);
    if (auto ending = state_.ending ? std::nullopt : overdue(now)) end(std::move(*ending), now);
    if (state_.ending) return;

    if (now >= next_send_at_) send_input(now);
    if (connection_) connection_->flush(now);
}

void Session::keep_connected(TimePoint now) {
    const bool was_connected = !state_.identity_key.empty();
    const bool shows_trouble =
        state_.server_is_restarting || (was_connected && now - last_heard_ >= shown_silence);
    if (std::exchange(state_.is_reconnecting, shows_trouble) != shows_trouble) ++state_.revision;

    if (connection_ && state_.room && !is_seated_ && now - connected_at_ >= resume_patience)
        connection_->hang_up(now);
    if (connection_ && connection_->state() == Connection::State::closed) connection_.reset();
    // The old connection is kept while we dial, in case it comes back first.
    if (connection_ && now - connection_->last_heard() < silence_limit) return dialer_.reset();
    if (!dialer_) dialer_.emplace(config_.make_socket, now);
    std::vector<Endpoint> servers;
    try {
        servers = servers_to_try(now);
    } catch (const std::runtime_error& error) {
        return end({"no_answer", as_sentence(error.what())}, now);
    }
    if (auto connection = dialer_->update(servers, now)) return adopt(std::move(connection), now);

    // A server that has gone quiet altogether says nothing about the size of datagrams.
    if (now - dialer_->began() >= redirect_patience) unwelcomed_since_.reset();
    const std::optional<Ending> rejection = dialer_->rejection();
    const bool is_unanswered = waited_since(last_heard_, now) >= redirect_patience;
    if (((rejection || is_unanswered) && try_another_server(now)) || (is_unanswered && try_front_again(now)))
        return;
    // A greeting is not sealed, so one alone does not cost a seat.
    if (rejection &&
        (is_first_call() || (rejection->reason == "version" && dialer_->is_rejection_confirmed())))
        end(*rejection, now);
}

std::vector<Endpoint> Session::servers_to_try(TimePoint now) const {
    std::vector<Endpoint> servers;
    if (server_ != Endpoint()) servers.push_back(server_);
    // Our room's port or server may have gone. The first address then knows what became of the room.
    const bool may_have_gone = !is_redirected_ || (state_.room && now - redirected_at_ >= redirect_patience);
    if (server_ != front_ && !may_have_gone) return servers;
    for (const Endpoint address : config_.find_server(now)) {
        if (address != server_) servers.push_back(address);
    }
    return servers;
}

// Whether the address that is being dialled has yet to show that there is a server there.
bool Session::is_first_call() const {
    return state_.identity_key.empty() || (is_redirected_ && !state_.room);
}

std::optional<Ending> Session::overdue(TimePoint now) const {
    const Duration silence = waited_since(last_heard_, now);
    if (!dialer_) {
        if (unwelcomed_since_ &&
            waited_since(*unwelcomed_since_, now) >= (state_.room ? entry_limit : welcome_limit))
            return no_large_datagrams(config_.address);
        if (entry_ && !state_.room && waited_since(entry_made_at_, now) >= entry_limit + connect_limit) {
            return Ending{"no_answer",
                          fmt::format("{} is too busy to answer your request. Try again in a while.",
                                      to_string(config_.address))};
        }
        return std::nullopt;
    }
    if (is_first_call()) {
        if (silence < (has_tried_front_again_ ? connect_limit - redirect_patience : connect_limit))
            return std::nullopt;
        if (placed_at_) return no_answer_beyond(config_.address, address_of(server_));
        if (server_ != Endpoint()) return no_answer(address_of(server_));
        if (dialer_->has_tried()) return no_answer(config_.address);
        return Ending{"no_answer", fmt::format("The look-up of \"{}\" got no answer.", config_.address.host)};
    }
    const bool awaits_return = entry_ || state_.server_is_restarting;
    if (silence < (state_.room ? reconnect_limit : awaits_return ? entry_limit : connect_limit))
        return std::nullopt;
    return Ending{"lost", fmt::format("The connection to {} was lost.", to_string(config_.address))};
}

Address Session::address_of(Endpoint server) const {
    return {server.ip == front_.ip ? config_.address.host : to_string(server.ip), server.port};
}

void Session::adopt(std::unique_ptr<Connection> connection, TimePoint now) {
    dialer_.reset();
    if (connection_) connection_->hang_up(now);
    connection_ = std::move(connection);
    connected_at_ = now;
    const Endpoint reached = connection_->server();
    if (server_ == front_) server_ = front_ = reached;
    if (reached != server_) {
        front_ = reached;
        redirects_ = 0;
        if (entry_) entry_->mutable_enter()->clear_redirects();
    }
    is_redirected_ = is_seated_ = is_playback_current_ = false;
    // The player is not offered this identity: they did not choose the address.
    if (reached != front_ && connection_->identity_key() != config_.identity_key) {
        return end({"bad_redirect",
                    fmt::format("{} sent you on to {}, where another server answers. Tell its operator.",
                                to_string(config_.address), to_string(address_of(reached)))},
                   now);
    }
    if (!unwelcomed_since_) unwelcomed_since_ = now;
    if (!state_.room) last_heard_ = now;
    inputs_ = {};
    timing_ = {};
    undecoded_ = 0;
    state_.identity_key = connection_->identity_key();
    ++state_.revision;
    if (!config_.identity_key.empty() && config_.identity_key != state_.identity_key) {
        return end(
            {"identity_changed",
             fmt::format("{} is not the server that you met there before. Its operator may have set it up "
                         "afresh, or someone may be posing as it. Its identity is now {}.",
                         to_string(config_.address), fingerprint(state_.identity_key))},
            now);
    }
    config_.identity_key = state_.identity_key;
    if (entry_) request(*entry_);
    if (leave_by_) leave(now);
}

void Session::enter(pb::Enter request_to_enter) {
    if (request_to_enter.token().empty())
        request_to_enter.set_token(token_.empty() ? secret_bytes(token_bytes) : token_);
    token_ = request_to_enter.token();
    placed_at_.reset();
    has_tried_front_again_ = false;
    entry_made_at_ = updated_at_;
    *entry_.emplace().mutable_enter() = std::move(request_to_enter);
    request(*entry_);
}

void Session::request(const pb::Request& request) {
    if (connection_) connection_->send(Channel::reliable, request.SerializeAsString());
}

void Session::leave(TimePoint now) {
    if (!entry_) return end({"left", ""}, now);
    if (!leave_by_) leave_by_ = now + leave_limit;
    pb::Request goodbye;
    goodbye.mutable_leave();
    request(goodbye);
}

void Session::on_notice(pb::Notice& notice, TimePoint now) {
    ++state_.revision;
    switch (notice.kind_case()) {
        case pb::Notice::kWelcome:
            state_.welcome = std::move(*notice.mutable_welcome());
            unwelcomed_since_.reset();
            if (!state_.room) state_.server_is_restarting = false;
            return;
        case pb::Notice::kFarewell: return on_farewell(notice.farewell(), now);
        case pb::Notice::kRedirect: return follow(notice.redirect(), now);
        case pb::Notice::kEnteredAs:
            resumes_ += state_.member != 0 ? 1 : 0;
            state_.member = notice.entered_as();
            state_.server_is_restarting = false;
            server_ = connection_->server();
            is_seated_ = true;
            redirects_ = 0;
            return;
        case pb::Notice::kRoom:
            if (!entry_ || state_.member == 0) return;
            state_.room = std::move(*notice.mutable_room());
            state_.room_received_at = now;
            entry_->mutable_enter()->set_resume(state_.room->code());
            entry_->mutable_enter()->clear_redirects();
            if (state_.room->phase() == pb::LOBBY || state_.room->phase() == pb::RESULTS) {
                playback_.reset();
                if (config_.watcher != nullptr) config_.watcher->on_match_over();
            }
            return;
        case pb::Notice::kAdvice: state_.advice = std::move(*notice.mutable_advice()); return;
        case pb::Notice::kMatch:
            state_.advice.Clear();
            is_playback_current_ = true;
            if (auto match = read_match_info(notice.match())) {
                playback_.emplace(std::move(*match));
            } else {
                return end({"version", "The server describes its match in a way that this game cannot read."},
                           now);
            }
            next_send_at_ = std::min(next_send_at_, now + tick_period);
            return;
        case pb::Notice::kRefusal:
            if (state_.member != 0) break;
            if (is_want_of_space(notice.refusal().reason()) && try_another_server(now)) return;
            entry_.reset();
            redirects_ = 0;
            // Only a gateway knows the other servers, so the next request must start there again.
            if (server_ != front_) redial(front_, now);
            break;
        case pb::Notice::kCommandResult: inputs_.on_answered(notice.command_result().number()); break;
        default: break;
    }
    if (notices_.size() < max_waiting_notices) notices_.push_back(std::move(notice));
}

void Session::follow(const pb::Redirect& redirect, TimePoint now) {
    if (!entry_) return;
    const Endpoint from = connection_->server();
    const bool is_step = redirect.ip() == 0;
    const Ip ip = is_step ? from.ip : redirect.ip();
    const std::int64_t port = is_step ? std::int64_t{from.port} + redirect.port_step() : redirect.port();
    if (++redirects_ > max_redirects || port < 1 || port > UINT16_MAX ||
        !(is_step || may_go_to(ip, from.ip))) {
        return end(
            {"bad_redirect",
             fmt::format(
                 "{} sent you from place to place, and never to the room. Try again, or tell its operator.",
                 to_string(config_.address))},
            now);
    }
    pb::Enter& enter = *entry_->mutable_enter();
    enter.set_redirects(is_step ? enter.redirects() + 1 : 0);
    if (!is_step) placed_at_ = redirect;
    redial({ip, static_cast<std::uint16_t>(port)}, now);
}

// A gateway's view is a little old, so the server that it chose for a new room may have stopped since.
bool Session::try_another_server(TimePoint now) {
    if (!placed_at_ || !entry_) return false;
    pb::Enter& enter = *entry_->mutable_enter();
    if (enter.has_failed() || !(enter.has_create() || enter.has_quick())) return false;
    *enter.mutable_failed() = *std::exchange(placed_at_, std::nullopt);
    enter.clear_redirects();
    redirects_ = 0;
    last_heard_ = now;
    redial(front_, now);
    return true;
}

// The server may have restarted just then, perhaps with fewer shards.
bool Session::try_front_again(TimePoint now) {
    if (!is_redirected_ || state_.room || placed_at_ || std::exchange(has_tried_front_again_, true))
        return false;
    if (entry_) entry_->mutable_enter()->clear_redirects();
    redirects_ = 0;
    redial(front_, now);
    is_redirected_ = false;
    return true;
}

void Session::redial(Endpoint server, TimePoint now) {
    server_ = server;
    is_redirected_ = true;
    redirected_at_ = now;
    if (connection_) connection_->hang_up(now);
    dialer_.reset();
}

void Session::on_farewell(const pb::Refusal& farewell, TimePoint now) {
    if (farewell.reason() == name_of(Reason::restarting) && !leave_by_) {
        state_.server_is_restarting = true;
        return connection_->hang_up(now);
    }
    // The gateway cannot tell where the room is just now, but its server may well be there.
    if (farewell.reason() == name_of(Reason::unavailable) && state_.room && !leave_by_)
        return redial(server_, now);
    end({leave_by_ ? "left" : farewell.reason(), farewell.text()}, now);
}

void Session::on_snapshot(std::string_view message, TimePoint now) {
    thread_local pb::Snapshot snapshot;
    const auto tell_watcher = [this](const Playback::Newest& newest) {
        if (config_.watcher != nullptr) config_.watcher->on_view(state_, newest);
    };
    if (!parse_message(message, snapshot) || snapshot.tick() == 0) return;
    if (!playback_ || !is_playback_current_ || !playback_->receive(snapshot, now, tell_watcher)) {
        // The notice of this match has been lost for good, and a resume brings it again.
        constexpr int most_undecoded = 5 * ticks_per_second;
        if (++undecoded_ == most_undecoded) connection_->hang_up(now);
        return;
    }
    undecoded_ = 0;
    ++snapshots_decoded_;
    next_send_at_ +=
        timing_.adjust(snapshot.applied_input(), snapshot.input_early_ms() * 1ms, inputs_.number());
}

LinkQuality Session::link_quality(TimePoint now) const {
    LinkQuality quality = playback_ ? playback_->link_quality(now) : LinkQuality{};
    if (connection_) quality.round_trip = connection_->round_trip();
    return quality;
}

void Session::send_input(TimePoint now) {
    const Duration period = playback_ ? tick_period : heartbeat_period;
    // Keeps the rhythm, but does not make up for what a stall missed.
    next_send_at_ += ((now - next_send_at_) / period + 1) * period;
    if (!connection_) return;
    thread_local pb::InputFrame frame;
    inputs_.release_stale(now);
    inputs_.write(playback_ && is_playback_current_ ? playback_->newest_tick() : 0, frame);
    connection_->send(Channel::stream, frame.SerializeAsString());
}

void Session::end(Ending ending, TimePoint now) {
    if (state_.ending) return;
    if (connection_) connection_->hang_up(now);
    dialer_.reset();
    if (config_.watcher != nullptr) config_.watcher->on_match_over();
    next_send_at_ = TimePoint::max();
    state_.ending = std::move(ending);
    state_.is_reconnecting = false;
    ++state_.revision;
}

}  // namespace periapsis
