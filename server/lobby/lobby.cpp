#include "server/lobby/lobby.h"

#include "common/base/text.h"
#include "common/link/message.h"
#include "proto/lobby.pb.h"
#include "proto/play.pb.h"
#include "server/directory/bans.h"
#include "server/rooms/describe.h"
#include "server/rooms/members.h"
#include "server/rooms/requests.h"
#include "server/rooms/seats.h"

namespace periapsis {
namespace {

// Throws a Refusal for an unknown game or option, so it also serves to check a request before a code is
// spent.
Room new_room(const pb::Enter& enter, const Catalog& catalog, const Limits& limits) {
    Room room{.limits = &limits, .listed = enter.has_quick() || enter.create().listed()};
    set_game(room, find_game(catalog, enter.has_quick() ? enter.quick() : enter.create().game()));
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
    PlaceRequest ask;
    // A member's later requests, which must not overtake this one.
    std::vector<pb::Request> queued;
};

Lobby::Lobby(const ShardConfig& config, std::unique_ptr<DatagramSocket> wire, ShardQueues& queues,
             Stats& stats)
    : limits_(config.limits),
      catalog_(config.catalog),
      queues_(queues),
      stats_(stats),
      password_(config.password),
      welcome_(welcome_notice(config.catalog, config.public_address, config.limits.has_advisor)
                   .SerializeAsString()),
      transport_(config.limits, config.identity, config.client_url, std::move(wire), stats, *this,
                 config.returning),
      rooms_(transport_, queues, stats, config.limits,
             [this](PeerIndex peer, const Refusal& farewell) { dismiss(peer, farewell); }),
      visitors_(transport_.capacity()) {}

Lobby::~Lobby() = default;

void Lobby::receive(TimePoint now) {
    now_ = now;
    transport_.receive(now);
}

void Lobby::on_open(PeerIndex peer) {
    visitors_[peer] = {.serial = ++last_serial_, .asked_at = now_};
    transport_.send(peer, Channel::reliable, welcome_);
}

bool Lobby::on_stream(PeerIndex peer, std::string_view message) {
    thread_local pb::InputFrame frame;
    if (!parse_message(message, frame)) return false;
    HostedRoom* room = visitors_[peer].place.room;
    return room == nullptr || room->store_input(peer, frame, now_, stats_);
}

bool Lobby::on_reliable(PeerIndex peer, std::string_view message) {
    // Even a refusal takes time.
    if (!visitors_[peer].messages.spend({5 * limits_.max_requests_per_s, 1s}, now_)) {
        on_close(peer);
        transport_.dismiss(peer, {Reason::too_fast, "Far too many requests at once."});
        return true;
    }
    pb::Request request;
    if (!parse_message(message, request)) return false;
    try {
        handle(peer, request);
    } catch (const Refusal& refusal) {
        refuse(peer, refusal);
    }
    return true;
}

void Lobby::on_close(PeerIndex peer) {
    const RoomTable::Place place = visitors_[peer].place;
    forget(peer);
    if (place.room == nullptr) return;
    place.room->detach(place.member);
    rooms_.change(*place.room, now_, [&] { mark_away(place.room->room(), place.member, now_); });
}

void Lobby::handle(PeerIndex peer, const pb::Request& request) {
    Visitor& visitor = visitors_[peer];
    visitor.asked_at = now_;
    // A goodbye always gets through, or a seat would be held for someone who has left.
    require(request.has_leave() || (visitor.requests.spend({limits_.max_requests_per_s, 1s}, now_) &&
                                    !queues_.to_directory.is_backed_up()),
            Reason::too_fast, "Too many requests at once. Wait a moment.");
    if (visitor.place.room != nullptr) return handle_in_room(peer, request);
    if (request.has_enter() && visitor.pending && visitor.pending->request.has_list_rooms()) {
        // The list is no longer wanted, and under a new serial its answer will find no one.
        queues_.to_directory.send(Cancel{{peer, std::exchange(visitor.serial, ++last_serial_)}});
        visitor.pending.reset();
    }

    if (request.has_leave()) return dismiss(peer, {Reason::left, "Goodbye."});
    if (request.has_enter()) return enter(peer, request);
    require(request.has_list_rooms(), Reason::not_allowed, "You are not in a room.");
    const pb::ListRooms& list = request.list_rooms();
    ask(peer, request,
        {.kind = PlaceRequest::Kind::list,
         .password = list.password(),
         .page = static_cast<int>(list.page())});
}

void Lobby::handle_in_room(PeerIndex peer, const pb::Request& request) {
    // A repeat of the request that brought it here.
    if (request.has_enter()) return;
    if (Pending* pending = visitors_[peer].pending.get(); pending != nullptr && !request.has_leave()) {
        require(std::ssize(pending->queued) < limits_.max_requests_per_s, Reason::too_fast,
                "The server is still working on your last request.");
        return pending->queued.push_back(request);
    }
    require(!request.has_list_rooms(), Reason::not_allowed, "Leave this room first.");

    const RoomTable::Place place = visitors_[peer].place;
    const auto counted = static_cast<std::uint32_t>(member_of(place.room->room(), place.member).names.size());
    if (request.set_players() > counted && request.set_players() <= max_seats) {
        return ask(peer, request,
                   {.kind = PlaceRequest::Kind::more_seats,
                    .people = static_cast<int>(request.set_players() - counted)});
    }
    apply(peer, request);
}

void Lobby::handle_queued(PeerIndex peer, const Pending& answered) {
    for (const pb::Request& request : answered.queued) {
        if (!is_in_room(peer)) return;
        try {
            handle_in_room(peer, request);
        } catch (const Refusal& refusal) {
            refuse(peer, refusal);
        }
    }
}

void Lobby::apply(PeerIndex peer, const pb::Request& request) {
    const RoomTable::Place place = visitors_[peer].place;
    rooms_.change(*place.room, now_,
                  [&] { apply_request(place.room->room(), place.member, request, catalog_, now_); });
}

void Lobby::enter(PeerIndex peer, const pb::Request& request) {
    const pb::Enter& enter = request.enter();
    require(enter.token().size() == token_bytes && enter.device().size() <= device_bytes &&
                enter.way_case() != pb::Enter::WAY_NOT_SET,
            Reason::bad_request, "The request to enter is incomplete.");
    const std::string token_hash = digest(enter.token());
    if (const RoomTable::Place place = rooms_.find_token(token_hash); place.room != nullptr) {
        Room& room = place.room->room();
        const bool knew_password =
            password_.empty() ||
            member_of(room, place.member).credentials.password_proof == password_proof(enter);
        // With a request pending, its answer could find the connection in a room already.
        if (knew_password && !visitors_[peer].pending && resume(peer, enter)) return;
        return ask(peer, request,
                   {.kind = PlaceRequest::Kind::new_password,
                    .password = enter.password(),
                    .device = enter.device(),
                    .code = room.code});
    }
    if (enter.has_resume())
        return ask(peer, request,
                   {.kind = PlaceRequest::Kind::resume, .code = enter.resume(), .token_hash = token_hash});

    PlaceRequest question{
        .password = enter.password(),
        .device = enter.device(),
        .code = upper_trimmed(enter.join().code()),
        .people = 1,
        .was_redirected = enter.redirects() > 0,
        .failed_server = {enter.failed().ip(), static_cast<std::uint16_t>(enter.failed().port())}};
    if (!enter.has_join()) {
        const Room room = new_room(enter, catalog_, limits_);
        const GameInfo& game = room.game->info();
        question.is_private = !room.listed;
        question.kind = enter.has_quick() ? PlaceRequest::Kind::quick : PlaceRequest::Kind::create;
        question.game = game.id;
        question.seats = game.max_seats;
    }
    ask(peer, request, std::move(question));
}

// The server keeps no token, so a checkpoint that holds this gives nothing to guess the password from.
std::string Lobby::password_proof(const pb::Enter& enter) const {
    return password_.empty() ? "" : digest(enter.token() + password_);
}

bool Lobby::resume(PeerIndex peer, const pb::Enter& enter) {
    const RoomTable::Place place = rooms_.find_token(digest(enter.token()));
    if (place.room == nullptr) return false;
    if (const auto old_peer = place.room->detach(place.member)) {
        dismiss(*old_peer, {Reason::replaced, "Your seat was taken over from another window."});
    }
    visitors_[peer].place = place;
    rooms_.change(*place.room, now_, [&] {
        Credentials& credentials = member_of(place.room->room(), place.member).credentials;
        credentials.ip = transport_.ip_of(peer);
        credentials.password_proof = password_proof(enter);
        place.room->attach(peer, place.member);
    });
    return true;
}

void Lobby::ask(PeerIndex peer, const pb::Request& request, PlaceRequest ask) {
    Visitor& visitor = visitors_[peer];
    if (visitor.pending && visitor.pending->request.SerializeAsString() == request.SerializeAsString())
        return;
    require(!visitor.pending, Reason::too_fast, "The server is still working on your last request.");
    ask.ticket = {peer, visitor.serial};
    ask.ip = transport_.ip_of(peer);
    ask.misses = visitor.misses;
    visitor.pending = std::make_unique<Pending>(Pending{request, ask});
    queues_.to_directory.send(std::move(ask));
}

std::unique_ptr<Lobby::Pending> Lobby::claim(Ticket ticket) {
    Visitor& visitor = visitors_[ticket.peer];
    return visitor.serial == ticket.serial ? std::move(visitor.pending) : nullptr;
}

void Lobby::on_answer(const Placed& grant) {
    const PeerIndex peer = grant.ticket.peer;
    const std::unique_ptr<Pending> pending = claim(grant.ticket);
    // Two connections can bring the same token before either has its answer.
    bool is_wanted = pending && !(pending->request.has_enter() && resume(peer, pending->request.enter()));
    if (is_wanted && grant.is_new_room && rooms_.is_overloaded()) {
        refuse(peer, {Reason::overloaded,
                      "The server is too busy for another room. Join one, or try again in a minute."});
        is_wanted = false;
    }
    try {
        if (is_wanted) use_grant(grant, *pending);
        if (!is_wanted && grant.is_new_room) queues_.to_directory.send(RoomClosed{grant.code});
        if (!is_wanted) rooms_.report_again(grant.code);
    } catch (const Refusal& refusal) {
        rooms_.report_again(grant.code);
        if (pending->ask.kind == PlaceRequest::Kind::quick) {
            pending->ask.avoid.push_back(grant.code);
            ask(peer, pending->request, pending->ask);
        } else {
            refuse(peer, refusal);
        }
    }
    queues_.to_directory.send(ReleaseReservation{grant.people});
    if (pending) handle_queued(peer, *pending);
}

void Lobby::use_grant(const Placed& grant, const Pending& pending) {
    const PeerIndex peer = grant.ticket.peer;
    if (!pending.request.has_enter()) return apply(peer, pending.request);
    if (pending.ask.kind == PlaceRequest::Kind::new_password)
        return dismiss(peer, {Reason::seat_gone, "Your seat is no longer held."});

    const pb::Enter& enter = pending.request.enter();
    if (grant.is_new_room) {
        Room room = new_room(enter, catalog_, limits_);
        room.code = grant.code;
        return seat(peer, rooms_.open(std::move(room)), enter);
    }
    HostedRoom* hosted = rooms_.find(grant.code);
    require(hosted != nullptr, Reason::room_closed, "That room has just closed.");
    seat(peer, *hosted, enter);
}

void Lobby::seat(PeerIndex peer, HostedRoom& hosted, const pb::Enter& enter) {
    const Credentials credentials{digest(enter.token()), enter.device(), transport_.ip_of(peer),
                                  password_proof(enter)};
    rooms_.change(hosted, now_, [&] {
        Room& room = hosted.room();
        const MemberId member = admit(room, enter.name(), credentials, enter.join().watch(), now_);
        member_of(room, member).ready = enter.has_quick();
        visitors_[peer].place = {&hosted, member};
        rooms_.remember_token(credentials.token_hash, visitors_[peer].place);
        hosted.attach(peer, member);
    });
}

void Lobby::on_answer(const Denial& denial) {
    const std::unique_ptr<Pending> pending = claim(denial.ticket);
    if (!pending) return;
    const PeerIndex peer = denial.ticket.peer;
    // A returning member may think itself in a room, where a refusal ends nothing.
    if (pending->ask.kind == PlaceRequest::Kind::resume ||
        pending->ask.kind == PlaceRequest::Kind::new_password)
        return dismiss(peer, {denial.reason, denial.text});
    refuse(peer, {denial.reason, denial.text});
    handle_queued(peer, *pending);
    const bool is_miss = denial.reason == Reason::wrong_code || denial.reason == Reason::wrong_password;
    if (is_miss && ++visitors_[peer].misses >= limits_.max_guesses_per_connection) {
        dismiss(peer, {Reason::too_fast, "Too many wrong tries."});
    }
}

void Lobby::on_answer(const Redirect& referral) {
    if (!claim(referral.ticket)) return;
    pb::Notice notice;
    pb::Redirect& redirect = *notice.mutable_redirect();
    redirect.set_port_step(referral.port_step);
    if (referral.server) {
        redirect.set_ip(referral.server->ip);
        redirect.set_port(referral.server->port);
    }
    transport_.send(referral.ticket.peer, notice);
}

void Lobby::on_answer(const Listing& listing) {
    if (!claim(listing.ticket)) return;
    transport_.send(listing.ticket.peer, list_notice(listing.rooms, listing.page, listing.pages));
}

void Lobby::refuse(PeerIndex peer, const Refusal& refusal) {
    stats_.count(refusal.reason());
    pb::Notice notice;
    write_refusal(refusal, *notice.mutable_refusal());
    transport_.send(peer, notice);
}

void Lobby::dismiss(PeerIndex peer, const Refusal& farewell) {
    forget(peer);
    transport_.dismiss(peer, farewell);
}

void Lobby::forget(PeerIndex peer) {
    if (visitors_[peer].pending) queues_.to_directory.send(Cancel{{peer, visitors_[peer].serial}});
    visitors_[peer] = {};
}

void Lobby::dismiss_lingerers() {
    for (PeerIndex peer = 0; peer < visitors_.size(); ++peer) {
        const Visitor& visitor = visitors_[peer];
        if (visitor.serial == 0 || visitor.place.room != nullptr || visitor.pending) continue;
        if (now_ - visitor.asked_at >= lingering_limit)
            dismiss(peer, {Reason::left, "The connection was idle."});
    }
}

void Lobby::dismiss_everyone(const Refusal& farewell) {
    for (PeerIndex peer = 0; peer < visitors_.size(); ++peer) {
        const RoomTable::Place place = visitors_[peer].place;
        if (place.room != nullptr) place.room->detach(place.member);
        if (visitors_[peer].serial != 0) dismiss(peer, farewell);
    }
}

}  // namespace periapsis
