// A check for code that runs outside doctest.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace periapsis {

// Not a runtime_error, which the code under test may throw and a test may catch.
inline void insist(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error(std::string(promise));
}

}  // namespace periapsis
