// One request to a server's admin port.
#pragma once

#include "server/http/server.h"

namespace periapsis {

// Throws, naming the address, if there is no answer within five seconds.
HttpReply ask_admin(const Address& admin, const HttpRequest& request);

}  // namespace periapsis
