#include "server/http/url.h"

#include <curl/curl.h>

#include <boost/algorithm/string.hpp>
#include <cctype>
#include <memory>

#include "common/base/errors.h"
#include "common/base/number.h"
#include "common/os/address.h"

namespace periapsis {

namespace {

bool is_url_character(unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("-._~!$&'()*+,;=:@/%[]").find(static_cast<char>(byte)) != std::string_view::npos;
}

}  // namespace

ServiceUrl parse_service_url(const std::string& text) {
    const std::string typed = boost::trim_copy(text);
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), &curl_url_cleanup);
    const auto part = [&parsed](CURLUPart which) {
        char* value = nullptr;
        curl_url_get(parsed.get(), which, &value, CURLU_DEFAULT_PORT);
        const std::unique_ptr<char, decltype(&curl_free)> owner(value, &curl_free);
        return lower_trimmed(value != nullptr ? value : "");
    };
    ServiceUrl url{.is_secure = boost::istarts_with(typed, "https://")};
    if (url.is_secure || boost::istarts_with(typed, "http://")) {
        const std::string rest = typed.substr(typed.find("//") + 2);
        url.authority = rest.substr(0, rest.find('/'));
        url.path = boost::trim_right_copy_if(rest.substr(url.authority.size()), boost::is_any_of("/"));
    }
    // libcurl forgives much that a browser does. Only RFC 3986's characters pass here, without ? and #.
    if (url.authority.empty() || url.authority.ends_with(':') || boost::contains(url.authority, "@") ||
        !boost::all(typed, is_url_character) ||
        curl_url_set(parsed.get(), CURLUPART_URL, typed.c_str(), 0) != CURLUE_OK)
        throw UsageError("must look like https://HOST[:PORT][/PATH]");

    // This is the host that libcurl will connect to. It reads 0127.0.0.1 as octal, and never asks DNS for
    // localhost.
    url.host = part(CURLUPART_HOST);
    const bool is_local =
        url.host == "localhost" || url.host == "[::1]" || is_loopback(parse_ip(url.host).value_or(0));
    if (!url.is_secure && !(is_local && boost::istarts_with(url.authority, url.host)))
        throw UsageError("may be plain http only on loopback, since each request carries a secret");
    url.port = std::to_string(parse_number("its port", part(CURLUPART_PORT), 1, 65535));
    return url;
}

}  // namespace periapsis
