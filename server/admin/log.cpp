#include "server/admin/log.h"

#include <spdlog/async_logger.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace periapsis {
namespace {

// Enough for a full server's players to arrive at once. Each slot takes 400 bytes from the start.
constexpr std::size_t max_waiting_lines = 2048;

}  // namespace

Log::Log()
    : writer_(std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1)),
      logger_(
          std::make_shared<spdlog::async_logger>("server", std::make_shared<spdlog::sinks::stdout_sink_st>(),
                                                 writer_, spdlog::async_overflow_policy::overrun_oldest)) {
    logger_->set_pattern("%Y-%m-%dT%H:%M:%SZ %-5l %v", spdlog::pattern_time_type::utc);
}

void Log::write(const LogLine& line) {
    const auto level = line.level == LogLine::Level::error ? spdlog::level::err : spdlog::level::info;
    if (line.room.empty()) return logger_->log(level, "{}", line.text);
    logger_->log(level, "room {} {}: {}", line.room, line.game, line.text);
}

}  // namespace periapsis
