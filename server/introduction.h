// What a server tells its operator once it is listening.
#pragma once

#include "server/config/settings.h"
#include "server/mail/queues.h"

namespace periapsis {

// `game` is the first shard's address.
std::vector<LogLine> introduction(const Settings& settings, Endpoint game, const std::string& public_key);

}  // namespace periapsis
