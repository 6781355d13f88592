#include "client/session/client_session.h"

#include "client/net/lobby.h"
#include "client/replay/library.h"
#include "client/replay/recorder.h"
#include "common/base/errors.h"

namespace periapsis {
namespace {

constexpr Duration list_period = 1s;
// The session goes on sending while the window is stalled, and cannot know whether a key is still down.
constexpr Duration input_life = 300ms;

}  // namespace

Visit::Visit(Wish wish, ProfileFile& profile, std::filesystem::path seats_folder,
             std::optional<SavedSeat> orphan)
    : wish_(std::move(wish)),
      profile_(profile),
      seats_folder_(std::move(seats_folder)),
      saved_seat_(std::move(orphan)) {
    if (wish_.is_practice) {
        practice_ = std::make_unique<PracticeServer>();
        wish_.server = {.address = practice_->address()};
    }
    session_ = std::make_unique<LiveSession>(wish_.server.address, wish_.server.identity_key,
                                             std::make_unique<Recorder>(replays_folder()));
}

std::vector<pb::Notice> Visit::update(TimePoint now) {
    std::vector<pb::Notice> notices;
    session_->with([&notices](Session& session) { notices = session.take_notices(); });
    session_->read(state_);
    if (state_.welcome && !ending()) ask(now);

    std::vector<pb::Notice> shown;
    for (pb::Notice& notice : notices) {
        const pb::Refusal& refusal = notice.refusal();
        const bool is_in_a_hurry = refusal.reason() == name_of(Reason::too_fast) && !has_asked_;
        if (notice.has_room_list()) {
            room_list_ = notice.room_list();
        } else if (notice.has_refusal() && !state_.room) {
            if (!is_in_a_hurry) refusal_ = {refusal.reason(), refusal.text()};
        } else if (notice.news().kind() != pb::News::SAID || !muted_.contains(notice.news().member())) {
            shown.push_back(std::move(notice));
        }
    }
    if (!is_admitted_ && (state_.room || room_list_)) on_admitted();
    if (state_.room && std::exchange(wish_.starts_at_once, false)) request(start_request());
    keep_seat_saved(now);
    return shown;
}

// Only after the welcome, when the server's identity has been checked.
void Visit::ask(TimePoint now) {
    if (!wish_.enter) {
        if (now < list_due_at_) return;
        list_due_at_ = now + list_period;
        return request(list_request(page_, wish_.server.password));
    }
    if (has_asked_) return;
    has_asked_ = true;
    pb::Enter enter = *wish_.enter;
    enter.set_name(profile_.get().name);
    enter.set_password(wish_.server.password);
    enter.set_device(digest(profile_.get().device + state_.identity_key));
    if (saved_seat_ && enter.token().empty()) enter.set_token(saved_seat_->token());
    session_->with([&enter](Session& session) { session.enter(enter); });
}

void Visit::on_admitted() {
    is_admitted_ = true;
    wish_.server.identity_key = state_.identity_key;
    if (!wish_.is_practice) profile_.update([this](Profile& profile) { profile.remember(wish_.server); });
}

void Visit::keep_seat_saved(TimePoint now) {
    if (const auto& ended = ending()) {
        // An updated client, or one that has accepted the new identity, has the new password or comes later,
        // may still take the seat.
        const bool may_return = ended->reason == "version" || ended->reason == "identity_changed" ||
                                ended->reason == name_of(Reason::wrong_password) ||
                                ended->reason == name_of(Reason::unavailable);
        if (saved_seat_ && !may_return) saved_seat_->discard();
        return saved_seat_.reset();
    }
    if (wish_.is_practice || !state_.room || now - seat_refreshed_at_ < 10s) return;
    seat_refreshed_at_ = now;
    if (saved_seat_) return saved_seat_->keep_fresh();
    std::string token;
    session_->with([&token](Session& session) { token = session.token(); });
    saved_seat_ = SavedSeat::save(seats_folder_, {wish_.server.address, state_.room->code()}, token);
}

void Visit::request(const pb::Request& request) {
    session_->with([&request](Session& session) { session.request(request); });
}

void Visit::say(int phrase) {
    request(say_request(phrase, ++phrases_said_));
}

void Visit::leave() {
    if (!refusal_) refusal_ = {"left", ""};
    session_->with([](Session& session) { session.leave(Clock::now()); });
}

pb::Enter Visit::way_back() {
    pb::Enter enter;
    if (state_.room) enter.set_resume(state_.room->code());
    session_->with([&enter](Session& session) { enter.set_token(session.token()); });
    return enter;
}

void Visit::enter(const pb::Enter& enter) {
    wish_.enter = enter;
}

void Visit::turn_to_page(int page) {
    page_ = page;
    list_due_at_ = {};
}

bool Visit::draw(TimePoint now, Picture& picture) {
    bool has_picture = false;
    session_->with([&](Session& session) {
        has_picture = session.playback() != nullptr && session.playback()->draw(now, picture);
    });
    return has_picture;
}

void Visit::set_inputs(std::span<const Input> by_player, bool wants_insight) {
    session_->with([=](Session& session) {
        session.inputs().ask_for_insight(wants_insight);
        for (int player = 0; player < std::ssize(by_player); ++player)
            session.inputs().set(player, by_player[player], Clock::now() + input_life);
    });
}

void Visit::give(int player, const Command& command) {
    session_->with([&](Session& session) { session.inputs().give(player, command); });
}

LinkQuality Visit::link_quality() {
    LinkQuality quality;
    session_->with([&quality](Session& session) { quality = session.link_quality(Clock::now()); });
    return quality;
}

Invite Visit::invite() const {
    Invite invite{wish_.server.address, state_.room ? state_.room->code() : ""};
    if (!state_.welcome || state_.welcome->public_address().empty()) return invite;
    try {
        invite.address = parse_address(state_.welcome->public_address(), wish_.server.address.port);
    } catch (const UsageError&) {
        return invite;
    }
    return invite;
}

}  // namespace periapsis
