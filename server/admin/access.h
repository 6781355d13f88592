// Who may use the admin API: whoever has the token, or a browser that came by a sign-in link.
#pragma once

#include <deque>
#include <optional>

#include "common/base/clock.h"
#include "server/http/server.h"

namespace periapsis {

constexpr Duration link_life = 10min;
constexpr Duration session_life = 12h;

class Access {
public:
    // `own_host` is the name that the admin port was given, if it is a name.
    Access(const std::string& token, std::string own_host);

    // False for a cross-site request, or for a Host header that could come from DNS rebinding.
    bool is_for_us(const HttpRequest& request) const;
    // Whether the request has the admin token, or a browser session's token.
    bool is_authorised(const HttpRequest& request, TimePoint now) const;
    bool has_token(const HttpRequest& request) const;

    std::string make_link_code(TimePoint now);
    // Gives a token for one browser tab. A code works once.
    std::optional<std::string> sign_in(const std::string& link_code, TimePoint now);
    void sign_out(const HttpRequest& request);

private:
    // Stored as digests, so that comparing them leaks nothing by its timing. The oldest are dropped first.
    using Secrets = std::deque<std::pair<std::string, TimePoint>>;
    static std::string issue(Secrets& secrets, TimePoint expires_at);

    std::string token_digest_;
    std::string own_host_;
    Secrets links_;
    Secrets sessions_;
};

}  // namespace periapsis
