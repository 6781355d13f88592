// How much the server takes on. Each is a setting; config/settings.cpp names and explains them.
#pragma once

#include "common/base/text.h"

namespace periapsis {

struct Limits {
    int max_players = 1024;
    int max_rooms = 1024;
    int max_load_percent = 75;
    int max_rooms_per_address = 16;
    int max_connections_per_address = 64;
    int max_spectators = 16;
    int handshake_s = 5;
    int max_message_bytes = 1024;
    int max_datagrams_per_s = 240;
    int max_requests_per_s = 20;
    int max_guesses_per_minute = 30;
    int max_guesses_per_connection = 10;
    int max_server_guesses_per_minute = 600;
    int max_guesses_per_day = 500;
    int max_server_guesses_per_day = 20'000;
    int max_name_characters = periapsis::max_name_characters;
    int seat_hold_s = 60;
    int idle_room_s = 3600;
    int drain_s = 900;

    // These two are not settings: they follow from the advisor's settings, and from the CPU limit.
    bool has_advisor = false;
    double cores_per_shard = 1;
};

}  // namespace periapsis
