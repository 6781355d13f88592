// What a shard and the advisor send each other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/os/address.h"
#include "server/games/advice.h"

namespace periapsis {

// A room has a question. The advisor polls for it when it can send it, so that it is fresh.
struct AdviceWanted {
    std::string code;
    std::uint32_t match = 0;
};

struct AdvicePoll {
    std::string code;
};

// Answers each AdvicePoll, with or without a question.
struct AdviceRequest {
    std::string code;
    std::uint32_t epoch = 0;
    Tick tick = 0;
    // Whose share of the budget it comes out of.
    Ip payer = 0;
    std::optional<Question> question;
};

struct AdviceReply {
    std::string code;
    std::uint64_t id = 0;
    std::uint32_t epoch = 0;
    Advice advice;
    // As in the question, and the chosen option's name.
    std::string unit_name;
    int seat = -1;
    std::string choice;
};

// Answers each AdviceReply.
struct AdviceResult {
    std::string code;
    std::uint64_t id = 0;
    Verdict verdict = Verdict::other_run;
    // For the room's players.
    std::string words;
};

// The room wants no answer to anything that it has asked.
struct AdviceCancel {
    std::string code;
    bool has_closed = false;
};

}  // namespace periapsis
