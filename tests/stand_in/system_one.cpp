#include "tests/stand_in/system_one.h"

#include <boost/json/parse.hpp>

#include "common/os/report.h"

namespace periapsis::stand_in {
namespace {

namespace json = boost::json;

Response failure(unsigned status, const char* type, const std::string& message) {
    return {status,
            to_json(json::object{{"detail", json::object{{"error_type", type}, {"message", message}}}})};
}

bool is_entry(const json::value* value) {
    return value != nullptr && (value->is_string() || value->is_structured());
}

// The field that is wrong, or null.
const char* flaw_in(const json::value& body) {
    if (!body.is_object()) return "body";
    const json::value* model = body.get_object().if_contains("model");
    const json::value* questions = body.get_object().if_contains("questions");
    if (model == nullptr || !model->is_string()) return "model";
    if (!is_entry(body.get_object().if_contains("state"))) return "state";
    if (questions == nullptr || !questions->is_object() || questions->get_object().empty())
        return "questions";
    for (const auto& named : questions->get_object()) {
        const json::object* question = named.value().if_object();
        if (question == nullptr || !question->contains("type") || question->at("type") != "choice")
            return "type";
        if (!is_entry(question->if_contains("instructions"))) return "instructions";
        const json::object* criteria =
            question->contains("criteria") ? question->at("criteria").if_object() : nullptr;
        if (criteria == nullptr || criteria->size() < 2 || criteria->size() > 255) return "criteria";
        for (const auto& option : *criteria) {
            if (!option.value().is_null() && !is_entry(&option.value())) return "criteria";
        }
    }
    return nullptr;
}

json::object choose(const json::object& criteria, const std::string& manner) {
    const auto count = static_cast<double>(criteria.size());
    constexpr double confidence = 0.8;
    const double top = 1 / count + confidence * (1 - 1 / count);
    const std::string choice((manner == "last" ? criteria.end() - 1 : criteria.begin())->key());
    json::object probabilities;
    for (const auto& option : criteria)
        probabilities[option.key()] = option.key() == choice ? top : (1 - top) / (count - 1);
    return {{"type", "choice"},
            {"choice", manner == "unknown" ? "m99" : choice},
            {"confidence", manner == "overconfident" ? 1.5 : confidence},
            {"probabilities", probabilities}};
}

}  // namespace

Response answer(const Request& request, const std::string& key, const std::string& manner) {
    if (request.target != "/v1/systemone") return {404, R"({"detail": "Not Found"})"};
    if (request.method != "POST") return {405, R"({"detail": "Method Not Allowed"})"};
    if (request.authorization != "Bearer " + key)
        return failure(request.authorization.empty() ? 403 : 401, "authentication_error", "No such key");
    boost::system::error_code error;
    const json::value body = json::parse(request.body, error);
    if (const char* flaw = request.content_type == "application/json" ? flaw_in(body) : "body") {
        const json::object detail{
            {"loc", json::array{"body", flaw}}, {"msg", "Invalid"}, {"type", "value_error"}};
        return {422, to_json(json::object{{"detail", json::array{detail}}})};
    }
    if (!body.at("model").get_string().starts_with("jev-"))
        return failure(400, "invalid_request_error", "No such model");

    if (std::isdigit(manner.at(0)) != 0) {
        Response response = failure(std::stoi(manner), "api_error", "You sent " + request.authorization);
        if (response.status == 429) response.headers["Retry-After"] = "7";
        if (response.status / 100 == 3) response.headers["Location"] = "/elsewhere";
        return response;
    }
    if (manner == "garbage") return {200, "<html>Sign in to use this network"};
    json::object answers;
    for (const auto& question : body.at("questions").get_object())
        answers[question.key()] = choose(question.value().at("criteria").get_object(), manner);
    json::object reply{
        {"model", manner == "echo" ? key : "jev-stand-in"}, {"answers", answers}, {"usage", nullptr}};
    if (manner != "no_usage")
        reply["usage"] = {{"input_tokens", request.body.size() / 3}, {"output_tokens", 18}};
    std::string text = to_json(reply);
    if (manner == "large" || manner == "huge") text.resize(65'536 + (manner == "huge" ? 1 : 0), ' ');
    return {200, text};
}

}  // namespace periapsis::stand_in
