// A stand-in for TypeSafe's System One service: what it accepts, and how it answers or misbehaves.
#pragma once

#include <map>
#include <string>

namespace periapsis::stand_in {

struct Request {
    std::string method;
    std::string target;
    std::string authorization;
    std::string content_type;
    std::string body;
};

struct Response {
    unsigned status = 200;
    std::string body;
    std::map<std::string, std::string> headers;
};

// A request that the real service would refuse is refused, whatever the manner. Otherwise the manner is one
// of:
//   first, last              choose that option, surely
//   no_usage                 as first, without saying what it cost
//   unknown, overconfident   a choice that was not offered; a confidence of 1.5
//   garbage, large, huge     a body that is not JSON; one of 64 KiB; one of a byte more
//   echo                     as first, with the key for the model's name
//   a status, such as 429    that error, quoting the key; 429 has Retry-After: 7
Response answer(const Request& request, const std::string& key, const std::string& manner);

}  // namespace periapsis::stand_in
