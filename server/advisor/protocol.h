// Writes requests for TypeSafe's System One API, and parses its replies.
#pragma once

#include "server/advisor/outcome.h"
#include "server/games/advice.h"
#include "server/http/client.h"

namespace periapsis {

constexpr Duration advisor_timeout = 2200ms;
// The limit on the body of a request, and of a reply.
constexpr std::size_t max_advisor_bytes = std::size_t{64} * 1024;

// The body of a POST. The options are called m0, m1 and so on.
std::string write_request(const Question& question, const std::string& model);
// An upper bound on the tokens that the service will charge for.
std::int64_t estimate_tokens(const std::string& request);

struct Reading {
    Outcome outcome = Outcome::answered;
    int choice = 0;
    double confidence = 0;
    // The usage, if the service reported it, which it may do even with an invalid answer.
    std::optional<std::int64_t> input_tokens;
    // The model that answered.
    std::string model;
    // Details of a failure, for the operator.
    std::string cause;
};

// The result's strings are sanitised, and never contain the key, even if the service echoes it.
Reading read_reply(const WebReply& reply, std::size_t option_count, const std::string& key);

}  // namespace periapsis
