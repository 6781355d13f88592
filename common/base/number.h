// A number as a person types it in a flag or a variable.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string_view>
#include <type_traits>

#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {

// Throws a UsageError that starts with `what` unless the whole text is a decimal number in the range.
template <typename Number>
Number parse_number(std::string_view what, std::string_view text, Number low, Number high) {
    const std::string typed = lower_trimmed(text);
    const char* end = typed.data() + typed.size();
    Number value{};
    const auto [stop, error] = std::from_chars(typed.data(), end, value);
    if (error == std::errc() && stop == end && value >= low && value <= high) return value;
    throw UsageError(fmt::format("{} must be a {}number from {} to {}, not \"{}\"", what,
                                 std::is_integral_v<Number> ? "whole " : "", low, high,
                                 clean_text(text, 40)));
}

}  // namespace periapsis
