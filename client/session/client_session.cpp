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

ClientSession::ClientSession(JoinIntent intent, ProfileFile& profile, std::filesystem::path seats_folder,
                             std::optional<SavedSeat> orphan)
    : intent_(std::move(intent)),
      profile_(profile),
      seats_folder_(std::move(seats_folder)),
      saved_seat_(std::move(orphan)) {
    if (intent_.is_practice) {
        practice_ = std::make_unique<PracticeServer>();
        intent_.server = {.address = practice_->address()};
    }
    thread_ = std::make_unique<SessionThread>(intent_.server.address, intent_.server.identity_key,
                                              std::make_unique<Recorder>(ReplayLibrary()));
}

std::vector<pb::Notice> ClientSession::update(TimePoint now) {
    std::vector<pb::Notice> notices = thread_->with(std::mem_fn(&Session::take_notices));
    thread_->read(state_);
    if (state_.welcome && !ending()) ask(now);

    std::vector<pb::Notice> shown;
    for (pb::Notice& notice : notices) {
        const pb::Refusal& refusal = notice.refusal();
        const bool is_list_throttled = refusal.reason() == name_of(Reason::too_fast) && !has_asked_;
        if (notice.has_room_list()) {
            room_list_ = notice.room_list();
        } else if (notice.has_refusal() && !state_.room) {
            if (!is_list_throttled) refusal_ = {refusal.reason(), refusal.text()};
        } else if (notice.news().kind() != pb::News::SAID || !muted_.contains(notice.news().member())) {
            shown.push_back(std::move(notice));
        }
    }
    if (!is_admitted_ && (state_.room || room_list_)) on_admitted();
    if (state_.room && std::exchange(intent_.starts_at_once, false)) request(start_request());
    keep_seat_saved(now);
    return shown;
}

// Call only after the welcome, when the server's identity has been checked.
void ClientSession::ask(TimePoint now) {
    if (!intent_.enter) {
        if (now < list_due_at_) return;
        list_due_at_ = now + list_period;
        return request(list_request(page_, intent_.server.password));
    }
    if (has_asked_) return;
    has_asked_ = true;
    pb::Enter enter = *intent_.enter;
    enter.set_name(profile_.get().name);
    enter.set_password(intent_.server.password);
    enter.set_device(digest(profile_.get().device + state_.identity_key));
    if (saved_seat_ && enter.token().empty()) enter.set_token(saved_seat_->token());
    thread_->with([&enter](Session& session) { session.enter(enter); });
}

void ClientSession::on_admitted() {
    is_admitted_ = true;
    intent_.server.identity_key = state_.identity_key;
    if (!intent_.is_practice) profile_.update([this](Profile& profile) { profile.remember(intent_.server); });
}

void ClientSession::keep_seat_saved(TimePoint now) {
    if (const auto& ended = ending()) {
        // After these endings the seat can still be resumed, for example with an update or a new password.
        const bool may_return = ended->reason == "version" || ended->reason == "identity_changed" ||
                                ended->reason == name_of(Reason::wrong_password) ||
                                ended->reason == name_of(Reason::unavailable);
        if (saved_seat_ && !may_return) saved_seat_->discard();
        return saved_seat_.reset();
    }
    if (intent_.is_practice || !state_.room || now - seat_refreshed_at_ < 10s) return;
    seat_refreshed_at_ = now;
    if (saved_seat_) return saved_seat_->keep_fresh();
    const std::string token = thread_->with(std::mem_fn(&Session::token));
    saved_seat_ = SavedSeat::save(seats_folder_, {intent_.server.address, state_.room->code()}, token);
}

void ClientSession::request(const pb::Request& request) {
    thread_->with([&request](Session& session) { session.request(request); });
}

void ClientSession::say(int phrase) {
    request(say_request(phrase, ++phrases_said_));
}

void ClientSession::leave() {
    if (!refusal_) refusal_ = {"left", ""};
    thread_->with([](Session& session) { session.leave(Clock::now()); });
}

pb::Enter ClientSession::resume_request() {
    pb::Enter enter;
    if (state_.room) enter.set_resume(state_.room->code());
    thread_->with([&enter](Session& session) { enter.set_token(session.token()); });
    return enter;
}

void ClientSession::turn_to_page(int page) {
    page_ = page;
    list_due_at_ = {};
}

bool ClientSession::draw(TimePoint now, Picture& picture) {
    return thread_->with([&](Session& session) {
        return session.playback() != nullptr && session.playback()->draw(now, picture);
    });
}

void ClientSession::set_inputs(std::span<const Input> by_player, bool wants_insight) {
    thread_->with([=](Session& session) {
        session.inputs().ask_for_insight(wants_insight);
        for (int player = 0; player < std::ssize(by_player); ++player)
            session.inputs().set(player, by_player[player], Clock::now() + input_life);
    });
}

void ClientSession::give(int player, const Command& command) {
    thread_->with([&](Session& session) { session.inputs().give(player, command); });
}

LinkQuality ClientSession::link_quality() {
    return thread_->with([](Session& session) { return session.link_quality(Clock::now()); });
}

Invite ClientSession::invite() const {
    Invite invite{intent_.server.address, state_.room ? state_.room->code() : ""};
    if (!state_.welcome || state_.welcome->public_address().empty()) return invite;
    try {
        invite.address = parse_address(state_.welcome->public_address(), intent_.server.address.port);
    } catch (const UsageError&) {
        // The address that the player typed stands in for a malformed one.
    }
    return invite;
}

}  // namespace periapsis
