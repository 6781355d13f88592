// A scripted player who holds all that reaches them against the witness's evidence.
#pragma once

#include <deque>

#include "client/games/headless.h"
#include "tests/simulation/witness.h"
#include "tests/world/world.h"

namespace periapsis::simulation {

// How much has really been checked.
struct Coverage {
    std::int64_t views = 0;
    std::int64_t events = 0;
    std::int64_t commands = 0;
    std::int64_t resumes = 0;
    std::int64_t restarts = 0;
    std::int64_t matches = 0;
    std::int64_t starved_rooms = 0;
    Duration played{};
};

class CheckedPlayer final : MatchWatcher {
public:
    CheckedPlayer(World& world, const Evidence& evidence, Coverage& coverage, const pb::Enter& way,
                  std::uint64_t seed);

    // Once a tick.
    void act();
    // The server has started from a disk that was behind, so the tally may be too.
    void expect_older_tally();

    Client& client() { return client_; }
    bool is_up_to_date() const;

private:
    void on_view(const SessionState& state, const Playback::Newest& newest) override;
    void on_match_over() override {}
    void check_events(Cell match, const Playback::Newest& newest);
    void check_seat();
    void check_drawn_events();
    void give_command(int seat);

    World& world_;
    const Evidence& evidence_;
    Coverage& coverage_;
    Random random_;
    Client& client_;
    std::unique_ptr<Script> script_;

    std::vector<int> seats_;
    std::uint32_t tally_ = 0;
    // The disk's, at each such start. A player who was away may hear of several in a row.
    std::deque<std::uint32_t> older_tallies_;
    int resumes_ = 0;

    // Of the latest whole view.
    Cell match_ = -1;
    Tick tick_ = 0;
    int resumes_checked_ = 0;
    int resumes_at_view_ = 0;
    TimePoint viewed_at_;
    std::vector<Event> unchecked_;
    std::deque<Event> undrawn_;

    Cell last_command_;
    std::optional<Cell> command_;
    TimePoint next_command_;
    TimePoint next_start_;
};

}  // namespace periapsis::simulation
