// Any server may be on the other end of an invite, so nothing that it says reaches a screen as it came.
#pragma once

#include "proto/lobby.pb.h"

namespace periapsis {

// Cleans the notice's text, and cuts its lists to what a screen can show. False if it must be ignored.
bool sanitize(pb::Notice& notice);

}  // namespace periapsis
