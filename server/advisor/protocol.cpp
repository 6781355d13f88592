#include "server/advisor/protocol.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json/parse.hpp>

#include "common/base/text.h"
#include "common/os/report.h"

namespace periapsis {
namespace {

namespace json = boost::json;

// Far above the service's own limit, and far below an overflow.
constexpr std::int64_t max_tokens = 10'000'000;

std::string option_id(std::size_t index) {
    return fmt::format("m{}", index);
}

Outcome outcome_of(WebFailure failure) {
    switch (failure) {
        case WebFailure::timeout: return Outcome::timeout;
        case WebFailure::unreachable: return Outcome::unreachable;
        case WebFailure::certificate: return Outcome::certificate;
        case WebFailure::cut_off: return Outcome::cut_off;
        case WebFailure::too_large: return Outcome::too_large;
        default: return Outcome::malformed;
    }
}

Outcome outcome_of(unsigned status) {
    if (status == 200) return Outcome::answered;
    if (status == 401 || status == 403) return Outcome::key_refused;
    if (status == 408) return Outcome::timeout;
    if (status == 429) return Outcome::rate_limited;
    if (status >= 500) return Outcome::overloaded;
    if (status >= 400) return Outcome::request_refused;
    return status >= 300 ? Outcome::redirected : Outcome::malformed;
}

// Returns a JSON null if the field is missing.
const json::value& field(const json::value& root, const char* pointer) {
    static const json::value missing;
    boost::system::error_code error;
    const json::value* found = root.find_pointer(pointer, error);
    return found != nullptr ? *found : missing;
}

std::string safe_text(const json::value& value, const std::string& key, int max_characters) {
    const std::string text = value.is_string() ? std::string(value.get_string())
                             : value.is_null() ? ""
                                               : to_json(value);
    // Clean, redact, then cut: cleaning could rejoin a key split by invisible characters, and cutting first
    // could leave half a key.
    return clean_text(
        boost::ireplace_all_copy(clean_text(text, static_cast<int>(2 * max_advisor_bytes)), key, "[the key]"),
        max_characters);
}

}  // namespace

std::string write_request(const Question& question, const std::string& model) {
    json::object criteria;
    for (std::size_t index = 0; index < question.options.size(); ++index)
        criteria[option_id(index)] = json::parse(question.options[index].facts);
    const json::object choice{
        {"type", "choice"}, {"instructions", question.instructions}, {"criteria", std::move(criteria)}};
    return to_json(json::object{{"model", model},
                                {"state", json::parse(question.state)},
                                {"questions", json::object{{"manoeuvre", choice}}}});
}

std::int64_t estimate_tokens(const std::string& request) {
    return 2 * std::ssize(request) + 4096;
}

Reading read_reply(const WebReply& reply, std::size_t option_count, const std::string& key) {
    if (reply.failure != WebFailure::none)
        return {.outcome = outcome_of(reply.failure), .cause = reply.cause};
    boost::system::error_code error;
    const json::value body = json::parse(reply.body, error);
    if (const Outcome outcome = outcome_of(reply.status); outcome != Outcome::answered) {
        // Only a refused request's detail is shown, since an error about the key may quote part of the key.
        const std::string detail =
            outcome == Outcome::request_refused ? safe_text(field(body, "/detail"), key, 200) : "";
        return {.outcome = outcome,
                .cause = fmt::format("HTTP {}{}{}", reply.status, detail.empty() ? "" : ": ", detail)};
    }

    Reading reading{.model = safe_text(field(body, "/model"), key, 40)};
    if (const auto* tokens = field(body, "/usage/input_tokens").if_int64(); tokens != nullptr && *tokens > 0)
        reading.input_tokens = std::min(*tokens, max_tokens);
    const json::value& choice = field(body, "/answers/manoeuvre/choice");
    const json::value& confidence = field(body, "/answers/manoeuvre/confidence");
    if (!choice.is_string() || !confidence.is_number()) {
        reading.outcome = Outcome::malformed;
        return reading;
    }
    while (std::cmp_less(reading.choice, option_count) && choice.get_string() != option_id(reading.choice))
        ++reading.choice;
    reading.confidence = confidence.to_number<double>();
    if (std::cmp_equal(reading.choice, option_count)) reading.outcome = Outcome::unknown_candidate;
    if (reading.confidence < 0 || reading.confidence > 1) reading.outcome = Outcome::bad_confidence;
    return reading;
}

}  // namespace periapsis
