#include "common/report.h"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cmath>

namespace periapsis {
namespace {

namespace json = boost::json;

// Boost writes 59.9 as 5.99E1, which is valid but hard to read.
std::string written(const json::value& value) {  // NOLINT(misc-no-recursion): reports are two levels deep.
    if (value.is_double()) return fmt::format("{}", value.get_double());
    if (!value.is_object()) return json::serialize(value);
    std::string fields;
    for (const auto& field : value.get_object()) {
        fields += fmt::format("{}{}:{}", fields.empty() ? "" : ",", json::serialize(field.key()),
                              written(field.value()));
    }
    return "{" + fields + "}";
}

}  // namespace

void print_report(const json::object& report, bool as_json) {
    if (as_json) return fmt::print("{}\n", written(report));
    for (const auto& field : report) {
        const json::value& value = field.value();
        fmt::print("{:<24}{}\n", std::string_view(field.key()),
                   value.is_string() ? std::string(value.get_string()) : written(value));
    }
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

}  // namespace periapsis
