// TypeSafe's System One API: how a question is put, and how a reply is read.
#pragma once

#include <ctime>

#include "server/advisor/courier.h"
#include "server/games/advice.h"

namespace periapsis {

// The body of a POST. The options are called m0, m1 and so on.
std::string write_request(const Question& question, const std::string& model);
// More than the service will charge for it.
std::int64_t estimate_tokens(const std::string& request);

struct Reading {
    Outcome outcome = Outcome::answered;
    int choice = 0;
    double confidence = 0;
    // If the service said; it may have, even of an answer that is no good.
    std::optional<std::int64_t> input_tokens;
    // Which one answered.
    std::string model;
    // For the operator.
    std::string cause;
};

// Its texts are clean, and do not hold the key even if the service repeats it.
Reading read_reply(const Delivery& delivery, std::size_t option_count, const std::string& key);

}  // namespace periapsis
