#include "server/admin/access.h"

#include <boost/algorithm/string/predicate.hpp>

#include "common/base/text.h"
#include "common/link/keys.h"

namespace periapsis {
namespace {

constexpr std::size_t max_secrets = 64;

template <typename Secrets>
auto find_live(Secrets& secrets, const std::string& hash, TimePoint now) {
    return std::ranges::find_if(
        secrets, [&](const auto& secret) { return secret.first == hash && now < secret.second; });
}

// Empty if the request has no bearer token.
std::string bearer_digest(const HttpRequest& request) {
    constexpr std::string_view scheme = "bearer ";
    if (!boost::istarts_with(request.authorization, scheme)) return "";
    return digest(clean_pasted(request.authorization.substr(scheme.size())));
}

}  // namespace

Access::Access(const std::string& token, std::string own_host)
    : token_digest_(digest(token)), own_host_(std::move(own_host)) {}

bool Access::is_for_us(const HttpRequest& request) const {
    const std::string host = lower_trimmed(request.host);
    // The port is not compared, since a tunnel may change it.
    const std::string name = host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
    const bool is_our_name =
        name == "localhost" || name == "[::1]" || parse_ip(name) || (!name.empty() && name == own_host_);
    return is_our_name && (request.origin.empty() || lower_trimmed(request.origin) == "http://" + host);
}

bool Access::is_authorised(const HttpRequest& request, TimePoint now) const {
    return has_token(request) || find_live(sessions_, bearer_digest(request), now) != sessions_.end();
}

bool Access::has_token(const HttpRequest& request) const {
    return bearer_digest(request) == token_digest_;
}

void Access::sign_out(const HttpRequest& request) {
    std::erase_if(sessions_,
                  [hash = bearer_digest(request)](const auto& session) { return session.first == hash; });
}

std::string Access::issue(Secrets& secrets, TimePoint expires_at) {
    std::string secret = to_hex(secret_bytes(16));
    if (secrets.size() == max_secrets) secrets.pop_front();
    secrets.emplace_back(digest(secret), expires_at);
    return secret;
}

std::string Access::make_link_code(TimePoint now) {
    return issue(links_, now + link_life);
}

std::optional<std::string> Access::sign_in(const std::string& link_code, TimePoint now) {
    const auto link = find_live(links_, digest(link_code), now);
    if (link == links_.end()) return std::nullopt;
    links_.erase(link);
    return issue(sessions_, now + session_life);
}

}  // namespace periapsis
