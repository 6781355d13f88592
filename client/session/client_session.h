// One connection to a server as the screens see it: the player's intent, the room, and why it ended.
#pragma once

#include <memory>
#include <optional>
#include <set>

#include "client/net/playback.h"
#include "client/profile/profile.h"
#include "client/profile/saved_seat.h"
#include "client/session/practice_server.h"
#include "client/session/session_thread.h"

namespace periapsis {

// What the player asked for. It is kept, so that it can be tried again with a password or as a spectator.
struct JoinIntent {
    KnownServer server;
    // Empty to browse the public rooms.
    std::optional<pb::Enter> enter;
    bool is_practice = false;
    bool starts_at_once = false;
    // If set, leaving the room returns to the list.
    bool came_from_list = false;
    // The game of any room that is created from the list.
    std::string game;
};

class ClientSession {
public:
    // Throws if a practice server cannot start.
    ClientSession(JoinIntent intent, ProfileFile& profile, std::filesystem::path seats_folder,
                  std::optional<SavedSeat> orphan = {});

    // Once a frame. Returns the refusals and news that the player should see.
    std::vector<pb::Notice> update(TimePoint now);

    const JoinIntent& intent() const { return intent_; }
    const SessionState& state() const { return state_; }
    // Set once the session is over, or entry has been refused.
    const std::optional<Ending>& ending() const { return state_.ending ? state_.ending : refusal_; }

    void request(const pb::Request& request);
    void say(int phrase);
    void leave();
    bool has_hung_up() const { return state_.ending.has_value(); }
    // A request that resumes this session's seat. There must be a room.
    pb::Enter resume_request();

    // Enters a room chosen from the public list.
    void enter(const pb::Enter& enter) { intent_.enter = enter; }
    const std::optional<pb::RoomList>& room_list() const { return room_list_; }
    void turn_to_page(int page);

    // False outside a match.
    bool draw(TimePoint now, Picture& picture);
    void set_inputs(std::span<const Input> by_player, bool wants_insight);

    void give(int player, const Command& command);
    LinkQuality link_quality();
    Invite invite() const;
    // The members whose phrases this player does not want to see.
    std::set<std::uint32_t>& muted() { return muted_; }
    std::span<std::uint32_t> latched_buttons() { return latched_buttons_; }

private:
    void ask(TimePoint now);
    void on_admitted();
    void keep_seat_saved(TimePoint now);

    JoinIntent intent_;
    ProfileFile& profile_;
    std::filesystem::path seats_folder_;
    std::optional<SavedSeat> saved_seat_;
    TimePoint seat_refreshed_at_;
    std::unique_ptr<PracticeServer> practice_;
    std::unique_ptr<SessionThread> thread_;
    SessionState state_;
    std::optional<Ending> refusal_;

    bool has_asked_ = false;
    bool is_admitted_ = false;
    std::optional<pb::RoomList> room_list_;
    int page_ = 0;
    TimePoint list_due_at_;
    std::uint32_t phrases_said_ = 0;
    std::set<std::uint32_t> muted_;
    std::array<std::uint32_t, max_seats> latched_buttons_{};
};

}  // namespace periapsis
