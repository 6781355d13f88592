// The admin API's reports, for a person at a terminal.
#pragma once

#include <boost/json/value.hpp>
#include <string>
#include <vector>

namespace periapsis {

// A line for each object in `rows`, under these keys. Whatever a value holds, it stays text on its own line.
std::string table_text(const boost::json::array& rows, const std::vector<std::string>& keys);
std::string advisor_text(const boost::json::object& advisor);
std::string status_text(const boost::json::object& status);

}  // namespace periapsis
