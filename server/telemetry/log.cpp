#include "server/telemetry/log.h"

#include <fmt/chrono.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

namespace periapsis {
namespace {

// Enough for a full server's players to arrive at once. Each slot takes 400 bytes from the start.
constexpr std::size_t max_waiting_lines = 2048;
constexpr Duration parting_wait = 300ms;

// spdlog's own stdout sink uses stdio, whose flush at exit would hang if stdout is blocked.
class StdoutSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
public:
    std::atomic<std::uint64_t> lines_done = 0;

private:
    void sink_it_(const spdlog::details::log_msg& message) override {
        std::string_view rest(message.payload.data(), message.payload.size());
        for (ssize_t written = 0; !rest.empty(); rest.remove_prefix(std::max<ssize_t>(written, 0))) {
            written = ::write(STDOUT_FILENO, rest.data(), rest.size());
            if (written < 0 && errno != EINTR) break;
        }
        ++lines_done;
    }
    void flush_() override {}
};

}  // namespace

std::vector<LogLine> Repeats::add(const LogLine& line, TimePoint now) {
    if (line == last_ && now - since_ < period) {
        ++count_;
        return {};
    }
    std::vector<LogLine> lines = flush(TimePoint::max());
    lines.push_back(line);
    last_ = line;
    since_ = now;
    return lines;
}

std::vector<LogLine> Repeats::flush(TimePoint now) {
    if (!last_ || count_ == 0 || now - period < since_) return {};
    LogLine line = *last_;
    line.repeats = std::exchange(count_, 0);
    since_ = now;
    return {line};
}

std::string format_line(const LogLine& line, LogFormat format, std::chrono::system_clock::time_point time) {
    const std::string when =
        fmt::format("{:%FT%T}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
    const char* level = std::array{"info", "warn", "error"}.at(static_cast<std::size_t>(line.level));
    // The text is cleaned, since some lines quote a path or a file's contents.
    std::string text = line.text;
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    if (format == LogFormat::text) {
        return fmt::format(
            "{} {:<5} {}{}{}", when, level,
            line.room.empty() ? "" : fmt::format("room {} {}: ", line.room, line.game), text,
            line.repeats == 0 ? ""
                              : fmt::format(" ({} more time{})", line.repeats, line.repeats == 1 ? "" : "s"));
    }
    boost::json::object object{{"time", when}, {"level", level}, {"message", text}};
    if (!line.room.empty()) object.insert({{"room", line.room}, {"game", line.game}});
    if (line.repeats != 0) object["repeats"] = line.repeats;
    return boost::json::serialize(object);
}

struct Log::Output {
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1);
    std::shared_ptr<StdoutSink> sink = std::make_shared<StdoutSink>();
    std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
        "server", sink, writer, spdlog::async_overflow_policy::overrun_oldest);
    std::uint64_t lines_given = 0;
    std::uint64_t losses_told = 0;

    bool is_done() const { return sink->lines_done + writer->overrun_counter() >= lines_given; }
};

Log::Log(LogFormat format) : format_(format), output_(std::make_unique<Output>()) {}

Log::~Log() {
    emit(repeats_.flush(TimePoint::max()));
    for (const TimePoint end = Clock::now() + parting_wait; !output_->is_done() && Clock::now() < end;)
        std::this_thread::sleep_for(1ms);
    // The log thread is blocked in a write, and destroying it would wait for that write.
    [[maybe_unused]] static const Output* abandoned = nullptr;
    if (!output_->is_done()) abandoned = output_.release();
}

void Log::write(const LogLine& line) {
    emit(repeats_.add(line, Clock::now()));
}

void Log::warn(const std::string& text) {
    if (!text.empty()) write({.level = LogLine::Level::warning, .text = text});
}

void Log::poll() {
    emit(repeats_.flush(Clock::now()));
    const std::uint64_t lost = output_->writer->overrun_counter();
    if (lost == output_->losses_told || !output_->is_done()) return;
    warn(fmt::format("{} lines were lost while nothing read the log",
                     lost - std::exchange(output_->losses_told, lost)));
}

void Log::emit(const std::vector<LogLine>& lines) {
    for (const LogLine& line : lines) {
        ++output_->lines_given;
        output_->logger->info("{}\n", format_line(line, format_, std::chrono::system_clock::now()));
    }
}

}  // namespace periapsis
