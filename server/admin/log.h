// The server's log, on stdout. A reader that stops reading costs the oldest lines, and holds no one up.
#pragma once

#include <memory>

#include "server/rooms/mail.h"

namespace spdlog {
class logger;
namespace details {
class thread_pool;
}
}  // namespace spdlog

namespace periapsis {

class Log {
public:
    Log();

    void write(const LogLine& line);

private:
    std::shared_ptr<spdlog::details::thread_pool> writer_;
    std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace periapsis
