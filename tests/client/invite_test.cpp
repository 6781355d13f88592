#include "client/net/invite.h"

#include <doctest/doctest.h>

#include <ostream>

#include "common/base/errors.h"

namespace periapsis {
namespace {

using doctest::Contains;

TEST_CASE("an address is a host and perhaps a port, in any letter case") {
    CHECK(parse_address(" Play.Example.org\r\n") == Address{"play.example.org", default_port});
    CHECK(parse_address("192.0.2.7:1") == Address{"192.0.2.7", 1});
    CHECK(parse_address("host:65535").port == 65535);
    CHECK(to_string(parse_address("host:7777")) == "host");
    CHECK(to_string(parse_address("host:7778")) == "host:7778");
    CHECK(to_string(Endpoint{loopback_ip, 80}) == "127.0.0.1:80");
}

TEST_CASE("a wrong address is told what is wrong with it") {
    for (const std::string typed : {"host:0", "host:65536", "host:", "host:77x", "host:-1"}) {
        CHECK_THROWS_WITH_AS(parse_address(typed), Contains("from 1 to 65535"), UsageError);
    }
    for (const std::string typed : {"", ":7777", "two words", "http://host:80"}) {
        CHECK_THROWS_WITH_AS(parse_address(typed), Contains("HOST:PORT"), UsageError);
    }
    for (const std::string typed : {"::1", "[::1]:7777", "2001:db8::7"}) {
        CHECK_THROWS_WITH_AS(parse_address(typed), Contains("IPv4 only"), UsageError);
    }
    CHECK_NOTHROW(parse_address(std::string(253, 'a')));
    CHECK_THROWS_AS(parse_address(std::string(254, 'a')), UsageError);
}

TEST_CASE("a code is 4 to 8 letters and digits, however it is typed") {
    CHECK(parse_code(" k7 xf\n") == "K7XF");
    CHECK(parse_code("Ｋ７\u200BＸＦ") == "K7XF");
    CHECK(parse_code("abcdK7XF") == "ABCDK7XF");
    for (const std::string typed : {"", "K7X", "abcdeK7XF", "K7X!"}) {
        CHECK_THROWS_WITH_AS(parse_code(typed), Contains("4 to 8"), UsageError);
    }
}

TEST_CASE("an invite reads back, even from the middle of a chat message") {
    const Invite invite{{"play.example.org", 7800}, "K7XF"};
    CHECK(to_string(invite) == "periapsis://play.example.org:7800/K7XF");
    CHECK(parse_invite(to_string(invite)) == invite);
    CHECK(parse_invite("Come to <Periapsis://Play.example.org:7800/k7xf>, now!") == invite);
    CHECK(has_invite("see PERIAPSIS://host/K7XF"));
    CHECK_FALSE(has_invite("K7XF"));
}

TEST_CASE("an invite needs a host and a code") {
    for (const std::string typed :
         {"https://host/K7XF", "periapsis://host", "periapsis:///K7XF", "periapsis://host/"}) {
        CHECK_THROWS_AS(parse_invite(typed), UsageError);
    }
    CHECK_THROWS_WITH(parse_invite("periapsis://[::1]/K7XF"), Contains("IPv4 only"));
}

TEST_CASE("an address is understood as people paste it") {
    for (const std::string typed :
         {"\u00A0localhost:7800", "localhost:7800\u200B", "localhost：7800", "ｌｏｃａｌｈｏｓｔ:７８００",
          "periapsis://localhost:7800", "Periapsis://localhost:7800/", "<localhost:7800>",
          "“localhost:7800”.", "localhost : 7800,"}) {
        CAPTURE(typed);
        CHECK(parse_address(typed) == Address{"localhost", 7800});
        CHECK_FALSE(has_invite(typed));
    }
    CHECK(parse_address("Müller.test").host == "xn--mller-kva.test");
    CHECK(parse_address("MU\u0308LLER。test").host == "xn--mller-kva.test");
    CHECK(parse_address("http://127.0.0.1:9777/", default_port, "http") == Address{"127.0.0.1", 9777});
}

TEST_CASE("a number in an address is decimal, and there are four of them") {
    CHECK(parse_address("127.0.0.010").host == "127.0.0.10");
    CHECK(parse_ip("192.168.001.009") == 0xC0A80109);
    for (const std::string typed :
         {"7777", "127.1", "192.168.1", "1.2.3.4.5", "1.2.3.256", "0x7f.0.0.1", "0x7f000001"})
        CHECK_THROWS_WITH_AS(parse_address(typed), Contains("not an address"), UsageError);
}

TEST_CASE("an invite is understood without its scheme, and a code in groups") {
    CHECK(parse_invite("periapsis://example.org/dyp nx7").code == "DYPNX7");
    CHECK(parse_invite("example.org/FP9M-WEFR now").code == "FP9MWEFR");
    CHECK(parse_invite("periapsis://example.org/K7XF come in").code == "K7XF");
    CHECK(has_invite("localhost:7777/K7XF"));
    CHECK(parse_invite("localhost:7777/k7xf9a\u00A0") == Invite{{"localhost"}, "K7XF9A"});
    CHECK(parse_code("\"k7x-f9a\".") == "K7XF9A");
}

}  // namespace
}  // namespace periapsis
