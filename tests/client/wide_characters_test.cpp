#include "client/gui/wide_characters.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "common/base/text.h"

namespace periapsis {
namespace {

TEST_CASE("any text passes through a field of 16-bit characters whole") {
    for (const std::string typed : {"", "Zoë", "go🚀", "👩\u200D🚀𠀀", "\uA000🚀\uA001"}) {
        const std::string inside = narrowed(typed);
        CHECK(std::ranges::all_of(from_utf8(inside), [](char32_t character) { return character <= 0xFFFF; }));
        CHECK(widened(inside) == typed);
    }
    CHECK(widened(to_utf8(std::u32string{narrowed(U'🛸')})) == "🛸");
}

}  // namespace
}  // namespace periapsis
