// The messages between a shard and the main thread, which share nothing else.
#pragma once

#include <string>
#include <variant>

#include "common/base/overloaded.h"
#include "server/base/mailbox.h"
#include "server/games/game.h"
#include "server/mail/advisor_messages.h"
#include "server/mail/place_request.h"
#include "server/rooms/summary.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

struct RoomClosed {
    std::string code;
};

// The shard has started, or stopped, holding back new rooms and matches.
struct Overload {
    bool is_on = false;
};

struct MatchFinished {
    std::string game;
};

struct RoomSaved {
    std::string code;
    std::string bytes;
};

// A room at one tick, for the dashboard. The view has no tables outside a match.
struct RoomPreview {
    std::string code;
    const Game* game = nullptr;
    Tick tick = 0;
    View view;
};

// How many people the server holds, for its greeting.
struct Headcount {
    int people = 0;
};

struct AdminCommand {
    enum class Kind { kick, ban, close, announce, drain, preview };

    Kind kind = Kind::preview;
    std::string code;
    MemberId member = 0;
    std::string text;
};

struct Shutdown {};

// A Departure comes before the RoomSummary that lacks its member.
using ToDirectory = std::variant<PlaceRequest, Cancel, ReleaseReservation, RoomSummary, Departure, RoomClosed,
                                 LogLine, MatchFinished, RoomSaved, RoomPreview, Overload>;
using ToAdvisor = std::variant<AdviceWanted, AdviceRequest, AdviceResult, AdviceCancel>;
using ToShard = std::variant<Placed, Denial, Redirect, Listing, Headcount, AdminCommand, Shutdown, AdvicePoll,
                             AdviceReply, AdviceTally>;

struct ShardQueues {
    Mailbox<ToDirectory> to_directory;
    Mailbox<ToAdvisor> to_advisor;
    Mailbox<ToShard> to_shard;
};

}  // namespace periapsis
