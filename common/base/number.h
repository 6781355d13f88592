// Parses numbers that a person typed, as in a flag or an environment variable.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <locale>
#include <optional>
#include <sstream>
#include <string_view>
#include <type_traits>

#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {

// Empty unless the whole text is a decimal number that fits the type.
template <typename Number>
std::optional<Number> to_number(std::string_view text) {
    Number value{};
    if constexpr (std::is_integral_v<Number>) {
        const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
    } else {
        // libc++ before 20 has no from_chars for floating point. A stream would also take "+1" or
        // hexadecimal.
        std::istringstream stream{std::string(text)};
        stream.imbue(std::locale::classic());
        if (text.starts_with('+') || text.find_first_not_of("0123456789.eE+-") != std::string_view::npos ||
            !(stream >> value) || !stream.eof())
            return std::nullopt;
    }
    return value;
}

// Throws a UsageError that starts with `what` unless the whole text is a decimal number in the range.
template <typename Number>
Number parse_number(std::string_view what, std::string_view text, Number low, Number high) {
    const std::optional<Number> value = to_number<Number>(lower_trimmed(text));
    if (value && *value >= low && *value <= high) return *value;
    throw UsageError(fmt::format("{} must be a {}number from {} to {}, not \"{}\"", what,
                                 std::is_integral_v<Number> ? "whole " : "", low, high,
                                 clean_text(text, 40)));
}

}  // namespace periapsis
