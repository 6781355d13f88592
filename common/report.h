// A tool's result: one line of JSON for a script, or a line for each field for a person.
#pragma once

#include <boost/json/object.hpp>

namespace periapsis {

void print_report(const boost::json::object& report, bool as_json);

double rounded(double value, int decimals);

}  // namespace periapsis
