// Sanitizes a server's notices before a screen shows them, since an invite can lead to any server.
#pragma once

#include "proto/lobby.pb.h"

namespace periapsis {

// Cleans the notice's text, and cuts its lists to what a screen can show. False if it must be ignored.
bool sanitize(pb::Notice& notice);

}  // namespace periapsis
