// How a swarm player plays one game, from nothing but its picture.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/net/playback.h"
#include "common/base/input.h"

namespace periapsis {

class Script {
public:
    virtual ~Script() = default;

    virtual const Schema& schema() const = 0;
    virtual std::map<std::string, std::string> seat_options(int /*seat*/) const { return {}; }
    // Once a tick.
    virtual Input act(const Picture& picture, int seat) = 0;
    // After act(). It is asked once a second at most, by when the picture shows what came of the last.
    virtual std::optional<Command> command(const Picture& /*picture*/, int /*seat*/) { return std::nullopt; }
    // As against a countdown or a pause between rounds.
    virtual bool is_live(const Picture& picture) const = 0;
    virtual bool ends_round(const Event& event) const = 0;
    // The seat that won, if the event ends a round with one winner.
    virtual std::optional<int> winner_in(const Event& /*event*/) const { return std::nullopt; }
};

const std::vector<std::string>& scripted_games();
std::unique_ptr<Script> make_script(const std::string& game, std::uint64_t seed);

}  // namespace periapsis
