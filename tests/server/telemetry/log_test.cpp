#include "server/telemetry/log.h"

#include <doctest/doctest.h>

#include <boost/json/parse.hpp>

namespace periapsis {
namespace {

TEST_CASE("a room's line carries its code and game, and stays one line in either format") {
    const LogLine line{LogLine::Level::warning, "K7XF", "near-miss", "\"Ada\"\nleft\x1b"};
    CHECK(format_line(line, LogFormat::text, {}) ==
          "1970-01-01T00:00:00Z warn  room K7XF near-miss: \"Ada\"?left?");
    const boost::json::value wanted = boost::json::object{{"time", "1970-01-01T00:00:00Z"},
                                                          {"level", "warn"},
                                                          {"message", "\"Ada\"?left?"},
                                                          {"room", "K7XF"},
                                                          {"game", "near-miss"}};
    CHECK(boost::json::parse(format_line(line, LogFormat::json, {})) == wanted);
}

TEST_CASE("repeats are folded into a count, which comes before the next line or after ten seconds") {
    const TimePoint start = TimePoint() + 1h;
    const LogLine refusal{.text = "refused"};
    Repeats repeats;
    CHECK(repeats.add(refusal, start) == std::vector{refusal});
    for (int again = 0; again < 500; ++again) REQUIRE(repeats.add(refusal, start + 1s).empty());
    CHECK(repeats.flush(start + 9s).empty());
    CHECK(repeats.flush(start + 10s) == std::vector<LogLine>{{.text = "refused", .repeats = 500}});
    CHECK(repeats.add(refusal, start + 11s).empty());
    CHECK(repeats.add({.text = "other"}, start + 12s) ==
          std::vector<LogLine>{{.text = "refused", .repeats = 1}, {.text = "other"}});
    CHECK(repeats.flush(start + 1h).empty());
}

}  // namespace
}  // namespace periapsis
