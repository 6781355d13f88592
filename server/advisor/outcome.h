// The possible outcomes of a question to the advisor.
#pragma once

#include <array>
#include <string_view>

namespace periapsis {

enum class Outcome {
    answered,
    cancelled,
    // Network failures.
    timeout,
    unreachable,
    certificate,
    cut_off,
    // The service's refusals.
    key_refused,
    request_refused,
    rate_limited,
    overloaded,
    redirected,
    // Invalid replies.
    too_large,
    malformed,
    unknown_candidate,
    bad_confidence,
    // Refused by this server, so nothing was sent.
    hourly_cap,
    daily_cap,
    address_share,
    ledger,
};

struct OutcomeInfo {
    // For metrics and the API.
    std::string_view name;
    // For players and the operator.
    std::string_view words;
};

constexpr auto outcomes = std::to_array<OutcomeInfo>({
    {"answered", "the service answered"},
    {"cancelled", "the question was withdrawn"},
    {"timeout", "the service is not answering in time"},
    {"unreachable", "the service cannot be reached"},
    {"certificate", "the service's certificate cannot be trusted"},
    {"cut_off", "the service's reply was cut off"},
    {"key_refused", "the service refuses the server's key"},
    {"request_refused", "the service refuses the server's requests"},
    {"rate_limited", "the service has asked for fewer requests"},
    {"overloaded", "the service is overloaded or failing"},
    {"redirected", "the service has moved"},
    {"too_large", "the service's reply is too large"},
    {"malformed", "the service's reply makes no sense"},
    {"unknown_candidate", "the service chose something that was not offered"},
    {"bad_confidence", "the service gave a confidence outside 0 to 1"},
    {"hourly_cap", "the budget for the hour is spent"},
    {"daily_cap", "the budget for the day is spent"},
    {"address_share", "this room's owner has had their share of the budget"},
    {"ledger", "the server cannot keep its record of spending"},
});

constexpr const OutcomeInfo& info_of(Outcome outcome) {
    return outcomes.at(static_cast<std::size_t>(outcome));
}

}  // namespace periapsis
