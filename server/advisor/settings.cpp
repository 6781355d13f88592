#include "server/advisor/settings.h"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>

#include "common/address.h"
#include "common/errors.h"
#include "common/files.h"
#include "common/number.h"

namespace periapsis {
namespace {

constexpr std::size_t max_key_bytes = 1024;

}  // namespace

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
        throw UsageError("may be plain http only on loopback, since each request carries the key");
    return {.is_secure = is_secure,
            .host = host,
            .port = url->has_port()
                        ? std::to_string(parse_number("its port", std::string(url->port()), 1, 65535))
                    : is_secure ? "443"
                                : "80",
            .authority = std::string(url->encoded_host_and_port()),
            .target = boost::trim_right_copy_if(std::string(url->encoded_path()),
                                                [](char letter) { return letter == '/'; }) +
                      "/v1/systemone"};
}

std::string tidy_key(const std::string& text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string key =
        boost::trim_copy(text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
    const auto is_plain = [](char letter) {
        return letter > ' ' && letter <= '~' && letter != '"' && letter != '\'';
    };
    if ((key.empty() && !text.empty()) || key.size() > max_key_bytes || !std::ranges::all_of(key, is_plain))
        throw UsageError(fmt::format(
            "must be the key alone: one word of up to {} ASCII characters, without quotes", max_key_bytes));
    return key;
}

std::string key_of(const AdvisorSettings& settings) {
    if (settings.key_file.empty()) return tidy_key(settings.key);
    if (!settings.key.empty()) throw UsageError("the advisor has both a key and a key file; give only one");
    const std::string text = read_file(settings.key_file, 2 * max_key_bytes);
    try {
        if (text.empty()) throw UsageError("is empty");
        return tidy_key(text);
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{} {}", settings.key_file, error.what()));
    }
}

}  // namespace periapsis
