// Logs when calls to a service begin to fail and when they work again, and not each failure between.
#pragma once

#include <exception>
#include <utility>

#include "server/telemetry/log_line.h"

namespace periapsis {

class Outage {
public:
    // `work` completes "cannot …".
    Outage(LogWriter log, std::string work) : log_(std::move(log)), work_(std::move(work)) {}

    bool is_on() const { return is_on_; }

    void begin(const std::exception& cause) {
        if (!std::exchange(is_on_, true))
            log_({.level = LogLine::Level::warning, .text = "cannot " + work_ + ": " + cause.what()});
    }

    void end() {
        if (std::exchange(is_on_, false)) log_({.text = "can " + work_ + " now"});
    }

private:
    LogWriter log_;
    std::string work_;
    bool is_on_ = false;
};

}  // namespace periapsis
