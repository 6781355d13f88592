// A tool's result: one line of JSON for a script, or a line for each field for a person.
#pragma once

#include <boost/json/object.hpp>

namespace periapsis {

// Serialises to one line. Boost's serialiser would write 59.9 as 5.99E1, which is valid but hard to read.
std::string to_json(const boost::json::value& value);

void print_report(const boost::json::object& report, bool as_json);

double rounded(double value, int decimals);

}  // namespace periapsis
