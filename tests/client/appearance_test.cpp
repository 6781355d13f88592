#include "client/gfx/palette.h"

#include <doctest/doctest.h>

namespace periapsis {
namespace {

TEST_CASE("the light theme darkens text and lightens the page, and red stays red") {
    appearance.is_light = true;
    CHECK(themed(palette::space).green > 0.9);
    CHECK(themed(palette::text).green < 0.1);
    CHECK(themed(palette::danger).red > 4 * themed(palette::danger).blue);
    appearance = {};
    CHECK(themed(palette::text).green == palette::text.green);
}

}  // namespace
}  // namespace periapsis
