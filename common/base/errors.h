// Exceptions that callers treat specially: a usage error, and a request that the server refuses.
#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

namespace periapsis {

// A wrong flag, setting or address. A program exits with 2 for these, and with 1 for any other exception.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Reason {
    bad_request,
    not_allowed,
    too_fast,
    wrong_code,
    wrong_password,
    room_full,
    room_locked,
    server_full,
    too_many_rooms,
    seat_gone,
    removed,
    left,
    replaced,
    room_closed,
    shutdown,
    restarting,
    draining,
    banned,
    overloaded,
    unavailable,
};

// The names of the reasons, on the wire and in metrics.
constexpr auto reason_names = std::to_array<std::string_view>(
    {"bad_request", "not_allowed", "too_fast",    "wrong_code",     "wrong_password",
     "room_full",   "room_locked", "server_full", "too_many_rooms", "seat_gone",
     "removed",     "left",        "replaced",    "room_closed",    "shutdown",
     "restarting",  "draining",    "banned",      "overloaded",     "unavailable"});

constexpr std::string_view name_of(Reason reason) {
    return reason_names.at(static_cast<std::size_t>(reason));
}

// what() is a sentence to show the player.
class Refusal : public std::runtime_error {
public:
    Refusal(Reason reason, const std::string& text) : std::runtime_error(text), reason_(reason) {}

    Reason reason() const { return reason_; }

private:
    Reason reason_;
};

inline void require(bool condition, Reason reason, const char* text) {
    if (!condition) throw Refusal(reason, text);
}

}  // namespace periapsis
