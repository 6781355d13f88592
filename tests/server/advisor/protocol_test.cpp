#include "server/advisor/protocol.h"

#include <doctest/doctest.h>

#include "common/base/errors.h"
#include "server/config/advisor_settings.h"
#include "server/http/client.h"
#include "server/http/url.h"
#include "tests/stand_in/system_one.h"

namespace periapsis {
namespace {

Reading reading_of(const std::string& body) {
    return read_reply({.status = 200, .body = body}, 3, "sk-Secret");
}

Reading reading_of_answer(const std::string& answer) {
    return reading_of(R"({"answers": {"manoeuvre": )" + answer + "}}");
}

TEST_CASE("the stand-in takes our request, and refuses what the service would") {
    const std::string good = write_request(
        {.instructions = "Choose", .state = "{}", .options = {{"a", "{}"}, {"b", "[1]"}}}, "jev-latest");
    const auto status_for = [](const std::string& body, const char* authorization = "Bearer key") {
        return stand_in::answer({"POST", "/v1/systemone", authorization, "application/json", body}, "key",
                                "first")
            .status;
    };
    CHECK(status_for(good) == 200);
    CHECK(status_for(good, "Bearer other") == 401);
    CHECK(status_for(good, "") == 403);
    for (const char* word : {"model", "state", "questions", "type", "choice", "criteria", "{"})
        CHECK(status_for(std::string(good).replace(good.find(word), 1, "_")) == 422);
    CHECK(status_for(write_request({.instructions = "Choose", .state = "{}", .options = {{"a", "{}"}}},
                                   "jev-latest")) == 422);
}

TEST_CASE("an answer is an offered candidate and a confidence from 0 to 1") {
    const Reading good = reading_of_answer(R"({"choice": "m2", "confidence": 1, "action": "self_destruct"})");
    CHECK(good.outcome == Outcome::answered);
    CHECK(good.choice == 2);
    CHECK_FALSE(good.input_tokens);
    for (const std::string choice : {"m3", "m-1", "m02", "M1", ""})
        CHECK(reading_of_answer(R"({"confidence": 0.5, "choice": ")" + choice + "\"}").outcome ==
              Outcome::unknown_candidate);
    for (const std::string confidence : {"-0.01", "1.01", "1e999"})
        CHECK(reading_of_answer(R"({"choice": "m0", "confidence": )" + confidence + "}").outcome ==
              Outcome::bad_confidence);
    for (const std::string answer :
         {"null", "[]", R"({"choice": 0, "confidence": 1})", R"({"choice": "m0", "confidence": "1"})",
          R"({"choice": "m0", "confidence": NaN})"})
        CHECK(reading_of_answer(answer).outcome == Outcome::malformed);
    CHECK(reading_of(std::string(60'000, '[')).outcome == Outcome::malformed);
}

TEST_CASE("usage that makes no sense is not believed, and the key is not repeated") {
    for (const std::string tokens : {"0", "-5", "1.5", "\"7\""})
        CHECK_FALSE(reading_of(R"({"usage": {"input_tokens": )" + tokens + "}}").input_tokens);
    CHECK(reading_of(R"({"usage": {"input_tokens": 9000000000000000000}})").input_tokens == 10'000'000);
    CHECK(reading_of(R"({"model": "a\nSK-\u200bsecret"})").model == "a [the key]");
}

TEST_CASE("Retry-After is read in seconds, in milliseconds or as a date, up to an hour") {
    CHECK(read_retry_after("", "7", 0) == 7s);
    CHECK(read_retry_after("250", "7", 0) == 250ms);
    CHECK(read_retry_after("", "Thu, 01 Jan 1970 00:02:00 GMT", 20) == 100s);
    CHECK(read_retry_after("", "1e300", 0) == 1h);
    CHECK(read_retry_after("", "-4", 0) == 0s);
    CHECK_FALSE(read_retry_after("", "soon", 0));
}

TEST_CASE("the service's address is https, or http on loopback") {
    const ServiceUrl url = parse_service_url(" HTTPS://Gateway.Example.org/typesafe//\r\n");
    CHECK(url.is_secure);
    CHECK(url.host == "gateway.example.org");
    CHECK(url.port == "443");
    CHECK(url.path == "/typesafe");
    for (const char* local : {"http://127.0.0.5:8080", "http://localhost", "http://[::1]:1"})
        CHECK_FALSE(parse_service_url(local).is_secure);
    for (const char* bad :
         {"", "example.org", "ftp://example.org", "http://example.org", "http://127.0.0.1.example.org",
          "http://127.0.0.1@example.org", "https://example.org:99999", "https://example.org/a b",
          "https://example.org/?key=1", "http://0127.0.0.1", "http://127.1", "https:/example.org",
          "https:///example.org", "https://example.org:", "https://example.org:0", "https://example.org#",
          "https://me@example.org"}) {
        CHECK_THROWS_AS(parse_service_url(bad), UsageError);
    }
}

TEST_CASE("a key is one word, however its file was saved") {
    CHECK(normalise_key("\xEF\xBB\xBF sk-1\r\n") == "sk-1");
    for (const char* bad : {"sk-1\nX-Other: 2", "Bearer sk-1", "\"sk-1\"", " \n", "\xFF\xFEs"})
        CHECK_THROWS_AS(normalise_key(bad), UsageError);
}

}  // namespace
}  // namespace periapsis
