// The base URL of an HTTP service.
#pragma once

#include <string>

namespace periapsis {

struct ServiceUrl {
    bool is_secure = true;
    std::string host;
    std::string port;
    // The host and the optional port, as typed.
    std::string authority;
    // Has no trailing slash, and so may be empty.
    std::string path;
};

// Throws a UsageError, which never quotes the text, since a mistyped URL may hold a secret.
ServiceUrl parse_service_url(const std::string& text);

}  // namespace periapsis
