#include "common/os/report.h"

#include <fmt/format.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cmath>

namespace periapsis {
namespace {

namespace json = boost::json;

void write(const json::value& value, std::string& text) {
    if (value.is_object()) {
        text += '{';
        for (const auto& field : value.get_object()) {
            text += (text.back() == '{' ? "" : ",") + json::serialize(field.key()) + ':';
            write(field.value(), text);
        }
        text += '}';
    } else if (value.is_array()) {
        text += '[';
        for (const json::value& item : value.get_array()) {
            if (text.back() != '[') text += ',';
            write(item, text);
        }
        text += ']';
    } else {
        text += value.is_double() ? fmt::format("{}", value.get_double()) : json::serialize(value);
    }
}

}  // namespace

std::string to_json(const json::value& value) {
    std::string text;
    write(value, text);
    return text;
}

void print_report(const json::object& report, bool as_json) {
    if (as_json) return fmt::print("{}\n", to_json(report));
    for (const auto& field : report) {
        const json::value& value = field.value();
        fmt::print("{:<24}{}\n", std::string_view(field.key()),
                   value.is_string() ? std::string(value.get_string()) : to_json(value));
    }
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10, decimals);
    return std::round(value * scale) / scale;
}

}  // namespace periapsis
