// The questions that a game's bots may ask an outside advisor, and the checks on each answer.
#pragma once

#include "common/view/view.h"

namespace periapsis {

class Match;

constexpr Duration question_gap = 650ms;
constexpr double max_advice_age_s = 2.5;
constexpr double least_confidence = 0.25;

// Identifies a question, so that the game can match an answer to it.
struct Topic {
    Cell unit = 0;
    int revision = 0;
};

struct Question {
    struct Option {
        std::string name;
        // JSON.
        std::string facts;
    };

    Topic topic;
    // Who is asking, for players and the operator: a name such as "shooter 12", or else a seat.
    std::string unit_name;
    int seat = -1;

    // Only the three fields below are sent to the advisor.
    std::string_view instructions;
    // JSON: all that the unit knows, and nothing else.
    std::string state;
    // At least two.
    std::vector<Option> options;
};

// The only parts of an answer that can affect a game.
struct Advice {
    Topic topic;
    Tick asked_at = 0;
    // An index into the question's options.
    int choice = 0;
    double confidence = 0;
};

enum class Verdict {
    accepted,
    other_run,
    too_old,
    unsure,
    unit_gone,
    superseded,
    target_moved,
    sight_changed,
    wounded
};

constexpr auto verdict_names =
    std::to_array<std::string_view>({"accepted", "other_run", "too_old", "unsure", "unit_gone", "superseded",
                                     "target_moved", "sight_changed", "wounded"});

// Applies the checks that all games share, and then the match's own.
Verdict offer_advice(Match& match, const Advice& advice, Tick now);

}  // namespace periapsis
