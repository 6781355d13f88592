// Who may come in: checks bans and the password, and slows guessing.
#pragma once

#include <string>

#include "server/directory/bans.h"
#include "server/directory/guesses.h"

namespace periapsis {

class Admission {
public:
    Admission(const Limits& limits, const std::string& password);

    bool has_password() const { return !password_digest_.empty(); }
    bool is_banned(const std::string& device, Ip ip) const;
    // Whether the request must wait in `guesses` for its turn. Throws a Refusal if its address has no guesses
    // left today.
    bool must_wait(const PlaceRequest& request, TimePoint now) const;
    // Throws a Refusal for a ban or a wrong password.
    void check(const PlaceRequest& request) const;

    Bans bans;
    Guesses guesses;

private:
    // Empty without a password.
    std::string password_digest_;
};

}  // namespace periapsis
