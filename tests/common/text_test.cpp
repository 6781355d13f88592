#include "common/base/text.h"

#include <doctest/doctest.h>

#include <ostream>

namespace periapsis {
namespace {

std::string name(std::string_view typed) {
    return clean_name(typed);
}

TEST_CASE("a hidden character cannot keep a letter and its accent apart") {
    CHECK(clean_text("e\x1B\u0301", 20) == "é");
}

TEST_CASE("a name in any script is kept, in one normal form") {
    for (const std::string typed : {"Zoë", "Мария", "李小龙", "مريم", "नमस्ते", "Ann 🚀"}) {
        CHECK(name(typed) == typed);
    }
    CHECK(name("Zoe\u0308") == "Zoë");
    CHECK(name("Ａｎｎ") == "Ann");
}

TEST_CASE("text becomes one line without stray spaces, controls or invisible characters") {
    CHECK(name("  Ann \t\r\n\u00A0Lee ") == "Ann Lee");
    CHECK(name("A\x1Bn\u200Bn\u202E\u202C") == "Ann");
    CHECK(name(std::string("A\0nn", 4)) == "Ann");
    CHECK(name("\u3164\u2800").empty());
    CHECK(name("").empty());
}

TEST_CASE("text that is not UTF-8 gives nothing") {
    CHECK(name("Zo\xEB").empty());
    CHECK(name("Zo\xC3").empty());
    CHECK(name("Zo\xC3\xAB") == "Zoë");
}

TEST_CASE("text is cut by characters, and never after a space") {
    CHECK(clean_text("李小龙", 3) == "李小龙");
    CHECK(clean_text("李小龙", 2) == "李小");
    CHECK(clean_text("Ann Lee", 5) == "Ann L");
    CHECK(clean_text("Ann Lee", 4) == "Ann");
}

TEST_CASE("a letter carries three marks at most, and a mark needs a letter") {
    CHECK(name("x\u0301\u0301\u0301") == "x\u0301\u0301\u0301");
    CHECK(name("x\u0301\u0301\u0301\u0301") == "x\u0301\u0301\u0301");
    CHECK(name("\u0301x") == "x");
}

TEST_CASE("names that a reader could confuse have the same look") {
    CHECK(confusable_skeleton("Ace") == confusable_skeleton("a C e"));
    CHECK(confusable_skeleton("Ace") == confusable_skeleton("\u0410\u0441\u0435"));
    CHECK(confusable_skeleton("Bill") == confusable_skeleton("B1II"));
    CHECK(confusable_skeleton("Bob") == confusable_skeleton("B0b"));
    CHECK(confusable_skeleton("Ace") != confusable_skeleton("Ace 2"));
    CHECK(confusable_skeleton("Zoe") != confusable_skeleton("Zoë"));
}

TEST_CASE("an error becomes a sentence with one full stop") {
    CHECK(as_sentence("no such room") == "No such room.");
    CHECK(as_sentence("No such room.") == "No such room.");
    CHECK(as_sentence("écrit") == "écrit.");
    CHECK(as_sentence(" ").empty());
}

TEST_CASE("emoji stay whole, and so do the joiners that a script needs") {
    for (const std::string typed : {"go🚀", "❤\uFE0F", "👩\u200D🚀", "🏳\uFE0F\u200D🌈", "👍🏽", "🇺🇦",
                                    "\U0001FAE9", "می\u200Cروم"})
        CHECK(name(typed) == typed);
}

TEST_CASE("a joiner that joins nothing is dropped") {
    CHECK(name("A\u200Dn\u200Cn\uFE0F") == "Ann");
    CHECK(name("\u200D🚀\u200D") == "🚀");
    CHECK(clean_text("👩\u200D🚀", 1) == "👩");
    CHECK(confusable_skeleton("❤\uFE0F") == confusable_skeleton("❤"));
}

TEST_CASE("a sentence keeps its signs, which a name or a pasted word has made plain") {
    CHECK(clean_text("№1 м² ½", 20) == "№1 м² ½");
    CHECK(clean_pasted("\uFEFF ｈｏｓｔ：７７\u200B\u00A0\r\n") == "host:77");
    CHECK(clean_pasted(" caf\xE9 ") == "caf\xE9");
    CHECK(lower_trimmed("\u00A0ＪＳＯＮ") == "json");
}

}  // namespace
}  // namespace periapsis
