#include "server/lobby/lobby.h"

#include "common/base/text.h"
#include "common/link/bytes.h"
#include "proto/lobby.pb.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/requests.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

// Throws a Refusal for an unknown game or option, so it also checks a request before a code is spent on it.
Room new_room(const pb::Enter& enter, const LobbyConfig& config) {
    Room room{.limits = &config.limits, .listed = enter.has_quick() || enter.create().listed()};
    set_game(room, find_game(config.catalog, enter.has_quick() ? enter.quick() : enter.create().game()));
    for (const pb::Setting& setting : enter.create().options()) {
        set_option(room.game->info().options, room.options, setting.key(), setting.value());
    }
    room.outbox.log.emplace_back(room.listed ? "opened, public" : "opened, private");
    require_available(room, room.options);
    return room;
}

}  // namespace

struct Lobby::Pending {
    pb::Request request;
    PlaceRequest place;
};

struct Lobby::Client {
    // 0 while the slot is free.
    std::uint64_t serial = 0;
    Ip ip = 0;
    RoomTable::Place place;
    RateLimiter requests;
    // Also counts the messages that are refused or malformed.
    RateLimiter messages;
    int misses = 0;
    TimePoint asked_at;
    std::unique_ptr<Pending> pending;
    // A member's later requests, which must not overtake the pending one.
    std::vector<pb::Request> queued;
};

Lobby::Lobby(const LobbyConfig& config, Transport& transport, RoomTable& rooms, Replication& replication,
             Mailbox<ToDirectory>& directory, Stats& stats)
    : config_(config),
      transport_(transport),
      rooms_(rooms),
      replication_(replication),
      directory_(directory),
      stats_(stats),
      welcome_(welcome_notice(config.catalog, config.public_address, config.limits.has_advisor)
                   .SerializeAsString()),
      clients_(transport.capacity()) {}

Lobby::~Lobby() = default;

void Lobby::on_open(PeerIndex peer) {
    clients_[peer] = {.serial = ++last_serial_, .ip = transport_.ip_of(peer), .asked_at = now_};
    transport_.send(peer, Channel::reliable, welcome_);
}

void Lobby::on_request(PeerIndex peer, std::string_view message) {
    // It was dismissed since the transport read this.
    if (clients_[peer].serial == 0) return;
    // Even a refusal takes time.
    if (!clients_[peer].messages.spend({5 * config_.limits.max_requests_per_s, 1s}, now_)) {
        on_close(peer);
        return transport_.dismiss(peer, {Reason::too_fast, "Far too many requests at once."});
    }
    pb::Request request;
    if (!parse_message(message, request)) return stats_.count(Drop::malformed);
    try {
        handle(peer, request);
    } catch (const Refusal& refusal) {
        transport_.refuse(peer, refusal);
    }
}

void Lobby::on_close(PeerIndex peer) {
    const RoomTable::Place place = clients_[peer].place;
    forget(peer);
    if (place.room != nullptr)
        rooms_.change(*place.room, [&] { mark_away(*place.room, place.member, now_); });
}

void Lobby::handle(PeerIndex peer, const pb::Request& request) {
    Client& client = clients_[peer];
    client.asked_at = now_;
    // Leaving is never rate-limited, or a seat would be held for someone who has gone.
    require(request.has_leave() || (client.requests.spend({config_.limits.max_requests_per_s, 1s}, now_) &&
                                    !directory_.is_backed_up()),
            Reason::too_fast, "Too many requests at once. Wait a moment.");
    if (client.place.room != nullptr) return handle_in_room(peer, request);
    if (request.has_enter() && client.pending && client.pending->request.has_list_rooms()) {
        // The list is no longer wanted. With a new serial, its reply will match no client.
        directory_.send(Cancel{{peer, std::exchange(client.serial, ++last_serial_)}});
        client.pending.reset();
    }

    if (request.has_leave()) return dismiss(peer, {Reason::left, "Goodbye."});
    if (request.has_enter()) return enter(peer, request);
    require(request.has_list_rooms(), Reason::not_allowed, "You are not in a room.");
    const pb::ListRooms& list = request.list_rooms();
    ask_directory(peer, request,
                  {.goal = ListRooms{static_cast<int>(list.page())}, .password = list.password()});
}

void Lobby::handle_in_room(PeerIndex peer, const pb::Request& request) {
    Client& client = clients_[peer];
    // A repeat of the request that brought it here.
    if (request.has_enter()) return;
    if (client.pending && !request.has_leave()) {
        require(std::ssize(client.queued) < config_.limits.max_requests_per_s, Reason::too_fast,
                "The server is still working on your last request.");
        return client.queued.push_back(request);
    }
    require(!request.has_list_rooms(), Reason::not_allowed, "Leave this room first.");

    const std::size_t counted = member_of(*client.place.room, client.place.member).names.size();
    if (request.set_players() > counted && request.set_players() <= max_seats)
        return ask_directory(peer, request,
                             {.goal = AddSeats{static_cast<int>(request.set_players() - counted)}});
    apply(peer, request);
}

bool Lobby::handle_next_queued(PeerIndex peer) {
    Client& client = clients_[peer];
    if (client.pending || client.queued.empty()) return false;
    const pb::Request request = std::move(client.queued.front());
    client.queued.erase(client.queued.begin());
    try {
        handle_in_room(peer, request);
    } catch (const Refusal& refusal) {
        transport_.refuse(peer, refusal);
    }
    return true;
}

void Lobby::apply(PeerIndex peer, const pb::Request& request) {
    const RoomTable::Place place = clients_[peer].place;
    rooms_.change(*place.room,
                  [&] { apply_request(*place.room, place.member, request, config_.catalog, now_); });
}

void Lobby::enter(PeerIndex peer, const pb::Request& request) {
    const pb::Enter& enter = request.enter();
    require(enter.token().size() == token_bytes && enter.device().size() <= device_bytes &&
                enter.way_case() != pb::Enter::WAY_NOT_SET,
            Reason::bad_request, "The request to enter is incomplete.");
    const Credentials credentials = credentials_of(peer, enter);
    PlaceRequest place{
        .password = enter.password(),
        .device = enter.device(),
        .was_redirected = enter.redirects() > 0,
        .failed_server = {enter.failed().ip(), static_cast<std::uint16_t>(enter.failed().port())}};

    if (const RoomTable::Place held = rooms_.find_token(credentials.token_hash); held.room != nullptr) {
        const bool knew_password =
            config_.password.empty() ||
            member_of(*held.room, held.member).credentials.password_proof == credentials.password_proof;
        // With a request pending, its reply could find the client in a room already.
        if (knew_password && !clients_[peer].pending && resume(peer, enter)) return;
        place.goal = ConfirmPassword{held.room->code};
    } else if (enter.has_resume()) {
        place.goal = ResumeSeat{enter.resume(), credentials.token_hash};
    } else if (enter.has_join()) {
        place.goal = JoinRoom{upper_trimmed(enter.join().code())};
    } else {
        const Room room = new_room(enter, config_);
        const CreateRoom create{room.game->info().id, room.game->info().max_seats, !room.listed};
        place.goal = create;
        if (enter.has_quick()) place.goal = QuickMatch{create};
    }
    ask_directory(peer, request, std::move(place));
}

Credentials Lobby::credentials_of(PeerIndex peer, const pb::Enter& enter) const {
    // The server stores no token, so the proof in a checkpoint cannot be used to guess the password.
    return {digest(enter.token()), enter.device(), clients_[peer].ip,
            config_.password.empty() ? "" : digest(enter.token() + config_.password)};
}

bool Lobby::resume(PeerIndex peer, const pb::Enter& enter) {
    const Credentials fresh = credentials_of(peer, enter);
    const RoomTable::Place place = rooms_.find_token(fresh.token_hash);
    if (place.room == nullptr) return false;
    if (const auto old_peer = replication_.unsubscribe(*place.room, place.member))
        dismiss(*old_peer, {Reason::replaced, "Your seat was taken over from another window."});
    rooms_.change(*place.room, [&] {
        Credentials& credentials = member_of(*place.room, place.member).credentials;
        credentials.ip = fresh.ip;
        credentials.password_proof = fresh.password_proof;
        attach(peer, place);
    });
    return true;
}

void Lobby::attach(PeerIndex peer, RoomTable::Place place) {
    clients_[peer].place = place;
    transport_.protect(peer);
    replication_.subscribe(peer, *place.room, place.member);
}

void Lobby::ask_directory(PeerIndex peer, const pb::Request& request, PlaceRequest place) {
    Client& client = clients_[peer];
    if (client.pending && client.pending->request.SerializeAsString() == request.SerializeAsString()) return;
    require(!client.pending, Reason::too_fast, "The server is still working on your last request.");
    place.ticket = {peer, client.serial};
    place.ip = client.ip;
    place.misses = client.misses;
    client.pending = std::make_unique<Pending>(Pending{request, place});
    directory_.send(std::move(place));
}

std::unique_ptr<Lobby::Pending> Lobby::take_pending(Ticket ticket) {
    Client& client = clients_[ticket.peer];
    return client.serial == ticket.serial ? std::move(client.pending) : nullptr;
}

void Lobby::on_reply(const Placed& placed, bool is_overloaded) {
    const std::unique_ptr<Pending> pending = take_pending(placed.ticket);
    if (!pending) return;
    try {
        take_place(placed, *pending, is_overloaded);
    } catch (const Refusal& refusal) {
        auto* quick = std::get_if<QuickMatch>(&pending->place.goal);
        if (quick == nullptr || placed.is_new_room) return transport_.refuse(placed.ticket.peer, refusal);
        quick->avoid.push_back(placed.code);
        ask_directory(placed.ticket.peer, pending->request, pending->place);
    }
}

void Lobby::take_place(const Placed& placed, const Pending& pending, bool is_overloaded) {
    const PeerIndex peer = placed.ticket.peer;
    if (pending.place.as<AddSeats>() != nullptr) return apply(peer, pending.request);
    const pb::Enter& enter = pending.request.enter();
    // Two connections can bring the same token before either has its reply.
    if (resume(peer, enter)) return;
    if (pending.place.as<ConfirmPassword>() != nullptr)
        return dismiss(peer, {Reason::seat_gone, "Your seat is no longer held."});

    if (placed.is_new_room) {
        require(!is_overloaded, Reason::overloaded,
                "The server is too busy for another room. Join one, or try again in a minute.");
        Room opened = new_room(enter, config_);
        opened.code = placed.code;
        rooms_.add(std::move(opened));
    }
    Room* room = rooms_.find(placed.code);
    require(room != nullptr, Reason::room_closed, "That room has just closed.");
    rooms_.change(*room, [&] {
        const Credentials credentials = credentials_of(peer, enter);
        const MemberId member = admit(*room, enter.name(), credentials, enter.join().watch(), now_);
        member_of(*room, member).ready = enter.has_quick();
        rooms_.add_token(credentials.token_hash, {room, member});
        attach(peer, {room, member});
    });
}

void Lobby::on_reply(const Denial& denial) {
    const std::unique_ptr<Pending> pending = take_pending(denial.ticket);
    if (!pending) return;
    const PeerIndex peer = denial.ticket.peer;
    // A returning client still believes that it is in a room, and would not take a mere refusal as final.
    if (pending->place.as<ResumeSeat>() != nullptr || pending->place.as<ConfirmPassword>() != nullptr)
        return dismiss(peer, denial.refusal);
    transport_.refuse(peer, denial.refusal);
    const Reason reason = denial.refusal.reason();
    const bool is_miss = reason == Reason::wrong_code || reason == Reason::wrong_password;
    if (is_miss && ++clients_[peer].misses >= config_.limits.max_guesses_per_connection)
        dismiss(peer, {Reason::too_fast, "Too many wrong tries."});
}

void Lobby::on_reply(const Redirect& redirect) {
    if (!take_pending(redirect.ticket)) return;
    pb::Notice notice;
    pb::Redirect& message = *notice.mutable_redirect();
    message.set_port_step(redirect.port_step);
    if (redirect.server) {
        message.set_ip(redirect.server->ip);
        message.set_port(redirect.server->port);
    }
    transport_.send(redirect.ticket.peer, notice);
}

void Lobby::on_reply(const Listing& listing) {
    if (take_pending(listing.ticket))
        transport_.send(listing.ticket.peer, list_notice(listing.rooms, listing.page, listing.pages));
}

void Lobby::on_departure(Room& room, const Departure& departure) {
    rooms_.remove_token(departure.token_hash);
    if (const auto peer = replication_.unsubscribe(room, departure.member))
        dismiss(*peer, departure.farewell);
}

void Lobby::dismiss_lingerers() {
    for (PeerIndex peer = 0; peer < clients_.size(); ++peer) {
        const Client& client = clients_[peer];
        if (client.serial == 0 || client.place.room != nullptr || client.pending) continue;
        if (now_ - client.asked_at >= lingering_limit)
            dismiss(peer, {Reason::left, "The connection was idle."});
    }
}

void Lobby::dismiss_everyone(const Refusal& farewell) {
    for (PeerIndex peer = 0; peer < clients_.size(); ++peer) {
        if (clients_[peer].serial != 0) dismiss(peer, farewell);
    }
}

void Lobby::dismiss(PeerIndex peer, const Refusal& farewell) {
    forget(peer);
    transport_.dismiss(peer, farewell);
}

void Lobby::forget(PeerIndex peer) {
    const Client client = std::exchange(clients_[peer], {});
    if (client.pending) directory_.send(Cancel{{peer, client.serial}});
    if (client.place.room != nullptr) replication_.unsubscribe(*client.place.room, client.place.member);
}

}  // namespace periapsis
