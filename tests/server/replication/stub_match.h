// A match with no rules, for tests that only stream its view.
#pragma once

#include "server/games/match.h"

namespace periapsis {

class StubMatch : public Match {
public:
    SeatSet viewpoint(SeatSet seats) const override { return seats; }
    void change_seat(int /*seat*/, const SeatSetup& /*setup*/) override {}
    std::optional<std::string> command(int /*seat*/, const Command& /*command*/) override { return {}; }
    bool is_over() const override { return false; }
    std::vector<Standing> standings() const override { return {}; }
    Checkpoint save() const override { return {}; }
    void restore(const Checkpoint& /*checkpoint*/) override {}
    std::vector<Figure> figures() const override { return {}; }
    std::uint64_t state_hash() const override { return 0; }
};

}  // namespace periapsis
