// The admin API's reports, for a person at a terminal.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <vector>

namespace periapsis {

// A line for each object in `rows`, with a column for each key. Values are sanitised, so none can break its
// line.
std::string table_text(const boost::json::array& rows, const std::vector<std::string>& keys);
std::string advisor_text(const boost::json::object& advisor);
std::string status_text(const boost::json::object& status);

}  // namespace periapsis
