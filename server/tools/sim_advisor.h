// The advisor for periapsis-sim. The match pauses for each answer, which then takes effect after its real
// latency in ticks.
#pragma once

#include <boost/json/object.hpp>
#include <memory>

#include "server/config/advisor_settings.h"
#include "server/games/match.h"

namespace periapsis {

class SimAdvisor {
public:
    // Throws if there is no key, or another simulator has the ledger.
    explicit SimAdvisor(const AdvisorSettings& settings);
    ~SimAdvisor();

    // Call after each step; `tick` starts from 1 in each match. Throws once advice has stopped for a minute
    // or more, since the result would then measure the local planner.
    void consult(Match& match, Tick tick);
    boost::json::object report();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace periapsis
