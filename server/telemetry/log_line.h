// One line of the log, as any thread may make it.
#pragma once

#include <functional>
#include <string>

namespace periapsis {

struct LogLine {
    enum class Level { info, warning, error };

    Level level = Level::info;
    std::string room;
    std::string game;
    std::string text;
    // How many more times it came since it was last written.
    int repeats = 0;

    bool operator==(const LogLine&) const = default;
};

using LogWriter = std::function<void(const LogLine&)>;

}  // namespace periapsis
