// What all our programs share: flags, --help, --version, one line for a failure, and the exit codes.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace periapsis {

// Wraps CLI11 so that its large header is compiled once.
class Program {
public:
    Program(const std::string& name, const std::string& summary, const std::string& examples);
    ~Program();

    struct Flag {
        // "--name", or a bare word for a positional argument.
        std::string name;
        std::string placeholder;
        std::string help;
        bool required = false;
    };

    void add(const Flag& flag, bool& value);
    void add(const Flag& flag, std::string& value);
    void add(const Flag& flag, std::optional<std::string>& value);
    void add(const Flag& flag, std::vector<std::string>& values);
    void add(const Flag& flag, std::int64_t& value, std::int64_t low, std::int64_t high);
    void add(const Flag& flag, double& value, double low, double high);

    // Parses the command line, runs `body`, and gives the exit code.
    int run(int argc, char** argv, const std::function<void()>& body);
    // Sets a callback that also gets the error message, for a program that may have no terminal.
    void on_failure(std::function<void(const std::string&)> show) { on_failure_ = std::move(show); }

private:
    std::function<void(const std::string&)> on_failure_;
    std::unique_ptr<CLI::App> app_;
};

// Reads each KEY=VALUE of --set, or throws a UsageError.
std::map<std::string, std::string> parse_assignments(const std::vector<std::string>& assignments);

}  // namespace periapsis
