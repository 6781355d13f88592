// Where an HTTP service is.
#pragma once

#include <string>

namespace periapsis {

struct ServiceUrl {
    bool is_secure = true;
    std::string host;
    std::string port;
    // As the Host header has them.
    std::string authority;
    // Empty, or with no slash at its end.
    std::string path;
};

// Throws a UsageError, which never repeats the text.
ServiceUrl parse_service_url(const std::string& text);

}  // namespace periapsis
