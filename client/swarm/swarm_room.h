// The players of one room: the first creates it, the rest join, and its owner starts match after match.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/swarm/player.h"

namespace periapsis {

class SwarmRoom {
public:
    SwarmRoom(const SwarmPlan& plan, int number, const SocketFactory& open_socket, Tally& tally,
              TimePoint now);

    void update(TimePoint now);
    // Whether each of its players has been seated or refused.
    bool is_settled() const;
    bool is_cut_off() const;

    void leave(TimePoint now);
    bool has_left() const;

private:
    struct Member {
        enum class State { connecting, asked, seated, failed };

        std::unique_ptr<Player> player;
        State state = State::connecting;
        bool was_seated = false;
        std::uint64_t seen_revision = 0;
        TimePoint retries_at = TimePoint::max();
        pb::Phase seen_phase = pb::LOBBY;
    };

    void poll(Member& member, TimePoint now);
    void read_list(const pb::RoomList& list);
    void look_for_room(Member& member, TimePoint now);
    void ask_to_enter(Member& member, TimePoint now);
    pb::Enter creation(const pb::Welcome& welcome) const;
    void on_failure(Member& member, const Ending& ending);
    void follow_room(Member& member);
    void arrange_seats(Session& owner) const;
    bool counts_rounds(const Member& member) const;

    const SwarmPlan& plan_;
    Tally& tally_;
    std::string game_;
    std::vector<Member> members_;
    std::string code_;
    const Member* creator_ = nullptr;
    // Why the room could not be made, which then goes for all its players.
    std::optional<Ending> failure_;
    bool is_listed_ = false;
    int next_page_ = 0;
    TimePoint next_page_at_;
    std::optional<TimePoint> search_began_;
    bool is_leaving_ = false;
};

}  // namespace periapsis
