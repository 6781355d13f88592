#include "server/http/url.h"

#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>

#include "common/base/errors.h"
#include "common/base/number.h"
#include "common/os/address.h"

namespace periapsis {

ServiceUrl parse_service_url(const std::string& text) {
    const std::string trimmed = boost::trim_copy(text);
    const auto url = boost::urls::parse_uri(trimmed);
    const bool is_secure = url && url->scheme_id() == boost::urls::scheme::https;
    if (!url || (!is_secure && url->scheme_id() != boost::urls::scheme::http) ||
        url->encoded_host().empty() || url->has_userinfo() || url->has_query() || url->has_fragment() ||
        // Boost 1.81 reads "127.0.0.1.example.org" as an address and then a path.
        !(url->encoded_path().empty() || url->encoded_path().starts_with('/'))) {
        throw UsageError("must look like https://HOST[:PORT][/PATH]");
    }
    const std::string host = lower_trimmed(std::string(url->encoded_host_address()));
    if (!is_secure && host != "localhost" && host != "::1" && !is_loopback(parse_ip(host).value_or(0)))
        throw UsageError("may be plain http only on loopback, since each request carries a secret");
    return {.is_secure = is_secure,
            .host = host,
            .port = url->has_port()
                        ? std::to_string(parse_number("its port", std::string(url->port()), 1, 65535))
                    : is_secure ? "443"
                                : "80",
            .authority = std::string(url->encoded_host_and_port()),
            .path = boost::trim_right_copy_if(std::string(url->encoded_path()),
                                              [](char letter) { return letter == '/'; })};
}

}  // namespace periapsis
