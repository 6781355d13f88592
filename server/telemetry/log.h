// The server's log, on stdout. A reader that stops reading costs the oldest lines, and holds no one up.
#pragma once

#include <memory>
#include <optional>

#include "common/base/clock.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

// Folds a line that comes again and again into a count.
class Repeats {
public:
    static constexpr Duration period = 10s;

    // Both give the lines to write now.
    std::vector<LogLine> add(const LogLine& line, TimePoint now);
    std::vector<LogLine> flush(TimePoint now);

private:
    std::optional<LogLine> last_;
    TimePoint since_;
    int count_ = 0;
};

enum class LogFormat { text, json };

// Returns the line without a newline.
std::string format_line(const LogLine& line, LogFormat format, std::chrono::system_clock::time_point time);

class Log {
public:
    explicit Log(LogFormat format);
    // Waits only a moment for stdout.
    ~Log();
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;

    void write(const LogLine& line);
    // Logs nothing if the text is empty.
    void warn(const std::string& text);
    // Call it a few times a second.
    void poll();

private:
    struct Output;

    void emit(const std::vector<LogLine>& lines);

    LogFormat format_;
    Repeats repeats_;
    std::unique_ptr<Output> output_;
};

}  // namespace periapsis
