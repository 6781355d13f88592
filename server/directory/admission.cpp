#include "server/directory/admission.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>

#include "common/base/text.h"
#include "common/link/keys.h"

namespace periapsis {
namespace {

// A member has been admitted already.
bool is_from_member(const PlaceRequest& request) {
    return request.as<AddSeats>() != nullptr || request.as<ResumeSeat>() != nullptr;
}

// Keyboards differ in whether they put an invisible variation selector after an emoji.
std::string password_digest(const std::string& password) {
    std::string clean = clean_pasted(password);
    for (const char* selector : {"\uFE0E", "\uFE0F"}) boost::erase_all(clean, selector);
    return digest(clean);
}

}  // namespace

Admission::Admission(const Limits& limits, const std::string& password)
    : guesses(limits), password_digest_(password.empty() ? "" : password_digest(password)) {}

bool Admission::is_banned(const std::string& device, Ip ip) const {
    return std::ranges::any_of(bans, [&](const Ban& ban) { return ban.covers(device, ip); });
}

bool Admission::must_wait(const PlaceRequest& request, TimePoint now) const {
    const bool could_be_a_guess =
        request.as<JoinRoom>() != nullptr || (has_password() && !is_from_member(request));
    if (!could_be_a_guess) return false;
    if (const Duration wait = guesses.locked_out_for(request.ip, now); wait > 0s) {
        throw Refusal(
            Reason::not_allowed,
            fmt::format(
                "Too many wrong codes or passwords have come from your address today. Try again in {}.",
                counted(std::chrono::ceil<std::chrono::minutes>(wait).count(), "minute")));
    }
    return guesses.must_wait(request.ip, now);
}

void Admission::check(const PlaceRequest& request) const {
    if (is_from_member(request)) return;
    require(!is_banned(request.device, request.ip), Reason::banned, "You are banned from this server.");
    // Digests are compared, so that the time taken reveals nothing about the password.
    require(!has_password() || password_digest(request.password) == password_digest_, Reason::wrong_password,
            request.as<ConfirmPassword>() != nullptr
                ? "The server has a new password. With it, you keep your seat."
            : request.password.empty() ? "This server needs a password."
                                       : "That is not the server's password.");
}

}  // namespace periapsis
