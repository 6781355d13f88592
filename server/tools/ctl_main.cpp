// periapsis-ctl
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/json/parse.hpp>
#include <thread>

#include "common/base/lookup.h"
#include "common/os/files.h"
#include "common/os/program.h"
#include "common/os/report.h"
#include "server/config/sources.h"
#include "server/http/client.h"
#include "server/state/token_file.h"
#include "server/tools/tables.h"

namespace periapsis {
namespace {

namespace json = boost::json;

// Where the server's package keeps its files.
constexpr const char* packaged_config = "/etc/periapsis/server.toml";
constexpr const char* packaged_state_dir = "/var/lib/periapsis";

struct CommandInfo {
    std::string name;
    std::string argument;
    std::string help;
    // The table's columns, for a command that lists things.
    std::vector<std::string> columns;
};

const std::vector<CommandInfo>& commands() {
    static const std::vector<CommandInfo> all{
        {"status", "", "How the server is doing"},
        {"rooms",
         "",
         "Every room",
         {"code", "game", "phase", "humans", "bots", "spectators", "public", "owner"}},
        {"players",
         "",
         "Everyone who is on, with their ids",
         {"id", "room", "address", "seats", "away", "name"}},
        {"kick", "ID", "Removes a player from their room"},
        {"ban", "ID|ADDRESS", "Bans a player's computer, or everyone at an IP address"},
        {"bans", "", "Every ban, with its id", {"id", "kind", "name"}},
        {"unban", "ID|ADDRESS", "Lifts a ban"},
        {"say", "TEXT", "Shows everyone an announcement"},
        {"close", "CODE", "Closes a room"},
        {"drain", "", "Starts no more matches, and exits after the last"},
        {"advisor", "[check]",
         "Its spending and last answers; or makes one request, and explains the result"},
        {"health", "", "Fails unless the game loop runs; needs no token"},
        {"dashboard", "", "Prints a link that signs one browser in, once"},
    };
    return all;
}

// Sends one request and waits for the reply. Throws, naming the address, if there is none.
WebReply ask_admin(const Address& admin, const WebRequest& request) {
    constexpr std::size_t max_reply_bytes = 8 << 20;
    WebReply reply;
    // The URL names an IP address, since the server refuses a Host header that could come from DNS rebinding.
    for (Endpoint endpoint : resolve(admin)) {
        if (endpoint.ip == 0) endpoint.ip = loopback_ip;
        boost::asio::io_context io;
        const auto client = make_web_client(
            io, {{.is_secure = false, .authority = to_string(endpoint)}, 5s, max_reply_bytes});
        const WebClient::Call call =
            client->send(request, [&reply](const WebReply& given) { reply = given; });
        io.run();
        if (reply.failure == WebFailure::none) return reply;
        if (reply.was_sent) break;
    }
    throw std::runtime_error(fmt::format(
        "no server answers on TCP {}:{} ({}); is it running, with that as its --admin?", admin.host,
        admin.port, reply.failure == WebFailure::timeout ? "Connection timed out" : reply.cause));
}

class Control {
public:
    Control(const Settings& settings, bool as_json) : state_dir_(settings.state_dir), as_json_(as_json) {
        const auto admin = admin_address(settings);
        if (!admin) throw UsageError("the admin port is off");
        admin_ = *admin;
    }

    std::string run(const CommandInfo& command, const std::string& argument) const {
        if (command.name == "health") return health();
        if (command.name == "dashboard") return dashboard();
        if (command.name == "advisor") return argument.empty() ? advisor() : check_advisor();
        const bool is_report = command.name == "status" || !command.columns.empty();
        const json::value answer = call(is_report ? "GET" : "POST", command.name, argument);
        if (as_json_) return to_json(answer) + "\n";
        if (command.name == "status") return status_text(answer.as_object());
        if (!is_report) return clean_text(answer.at("message").as_string(), 600) + "\n";
        return answer.as_array().empty() ? fmt::format("There are no {}.\n", command.name)
                                         : table_text(answer.as_array(), command.columns);
    }

private:
    json::value call(const char* method, const std::string& name, const std::string& argument) const {
        const std::string body = argument.empty() ? "" : to_json(json::object{{"argument", argument}});
        const WebReply reply = ask_admin(admin_, {method, "/api/" + name, body, token()});
        if (reply.status == 401) {
            throw std::runtime_error(
                fmt::format("the token in {} is not this server's; give its --state-dir", state_dir_));
        }
        boost::system::error_code error;
        json::value answer = json::parse(reply.body, error);
        if (reply.status == 200 && !error) return answer;
        const json::value* sentence = answer.is_object() ? answer.get_object().if_contains("error") : nullptr;
        const std::string cause =
            sentence != nullptr
                ? std::string(sentence->as_string())
                : fmt::format("{}:{} answered with HTTP {}, and not as a Periapsis server would", admin_.host,
                              admin_.port, reply.status);
        if (reply.status == 400 || reply.status == 413) throw UsageError(cause);
        throw std::runtime_error(cause);
    }

    std::string token() const {
        if (state_dir_ == off)
            throw UsageError("a server that keeps no state folder has no token to steer it with");
        try {
            return read_admin_token(state_dir_);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(
                fmt::format("{}; run this as the server's user, or give its --state-dir", error.what()));
        }
    }

    std::string health() const {
        const WebReply reply = ask_admin(admin_, {.target = "/healthz"});
        if (reply.status != 200) throw std::runtime_error(reply.body);
        return as_json_ ? "{\"healthy\":true}\n" : "ok\n";
    }

    std::string advisor() const {
        const json::value report = call("GET", "advisor", "");
        return as_json_ ? to_json(report) + "\n" : advisor_text(report.as_object());
    }

    std::string check_advisor() const {
        call("POST", "advisor-check", "");
        json::value report = call("GET", "advisor", "");
        for (; report.at("checking").as_bool(); report = call("GET", "advisor", ""))
            std::this_thread::sleep_for(50ms);
        const json::value& check = report.at("check");
        if (check.at("outcome") != "answered")
            throw std::runtime_error(std::string(check.at("explanation").as_string()));
        if (as_json_) return to_json(check) + "\n";
        return fmt::format("The advisor works: the model {:?} answered in {} ms, for ${:.6f}.\n",
                           clean_text(check.at("model").as_string(), 40),
                           check.at("latency_ms").to_number<int>(), check.at("cost_usd").to_number<double>());
    }

    std::string dashboard() const {
        // After the #, the code is never sent in a request for the page, nor kept in a log.
        const std::string link =
            fmt::format("http://{}:{}/#{}", admin_.host == "0.0.0.0" ? "127.0.0.1" : admin_.host, admin_.port,
                        clean_text(call("POST", "link", "").at("code").as_string(), 100));
        if (as_json_) return to_json(json::object{{"url", link}}) + "\n";
        fmt::print(stderr,
                   "This works once, within ten minutes. From another computer, first run: ssh -L "
                   "{0}:{1}:{0} SERVER\n",
                   admin_.port, admin_.host);
        return link + "\n";
    }

    Address admin_;
    std::string state_dir_;
    bool as_json_;
};

// Reads the same sources as the server, so that it needs no flags wherever the server runs.
Settings find_settings(const std::optional<std::string>& config, const Flags& flags) {
    const Catalog catalog = all_games();
    Settings settings;
    std::vector<Knob> knobs = list_knobs(settings, catalog);
    read_settings(knobs, config, flags);
    const bool finds_no_server = !was_given(knobs, "state_dir") &&
                                 is_absent(std::filesystem::path(settings.state_dir) / admin_token_file);
    if (!finds_no_server || is_absent(packaged_state_dir)) return settings;
    settings.state_dir = packaged_state_dir;
    if (!config && !is_absent(packaged_config)) read_settings(knobs, packaged_config, flags);
    return settings;
}

[[noreturn]] void watch(const std::function<std::string()>& report, bool as_json) {
    const bool redraws = !as_json && isatty(STDOUT_FILENO) != 0;
    for (;; std::this_thread::sleep_for(1s)) {
        try {
            fmt::print("{1}{0}{2}", report(), redraws ? "\x1b[H\x1b[2J" : "", redraws || as_json ? "" : "\n");
            std::fflush(stdout);
        } catch (const std::runtime_error& error) {
            // Keeps going after an error, since an operator may be watching a restart.
            fmt::print(stderr, "{}{}\n", redraws ? "\x1b[H\x1b[2J" : "", clean_text(error.what(), 600));
        }
    }
}

std::string describe_commands() {
    std::string text = "\n\nCommands:";
    for (const CommandInfo& command : commands())
        text += fmt::format("\n  {:<19}{}", command.name + " " + command.argument, command.help);
    return text;
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    using namespace periapsis;
    Program program(
        "periapsis-ctl",
        "Shows and steers a running periapsis-server. It reads the same variables and config file.",
        "  periapsis-ctl status --watch\n"
        "  periapsis-ctl say \"Restarting in five minutes\"\n"
        "  docker compose exec server periapsis-ctl players" +
            describe_commands());
    std::string name;
    std::vector<std::string> words;
    std::optional<std::string> config;
    Flags flags;
    bool as_json = false;
    bool watches = false;
    program.add({"command", "COMMAND", "See below", true}, name);
    program.add({"argument", "ARGUMENT", "For a command that takes one"}, words);
    program.add({"--admin", "HOST:PORT", "The server's admin port (127.0.0.1:9777)"}, flags["admin"]);
    program.add({"--state-dir", "DIR", "The server's state folder, which holds the token"},
                flags["state_dir"]);
    program.add({"--config", "FILE", "The server's TOML file, if it sets those"}, config);
    program.add({"--json", "", "Print one line of JSON"}, as_json);
    program.add({"--watch", "", "Repeat status, rooms, players or bans every second"}, watches);

    return program.run(argc, argv, [&] {
        const CommandInfo& command = look_up(commands(), std::mem_fn(&CommandInfo::name), "command", name);
        const std::size_t wanted = command.argument.empty() ? 0 : 1;
        if (command.name == "advisor") {
            if (words.size() > 1 || (!words.empty() && lower_trimmed(words[0]) != "check"))
                throw UsageError("advisor takes \"check\", or nothing");
        } else if (command.name == "say" ? words.empty() : words.size() != wanted) {
            throw UsageError(fmt::format("{} takes {}", command.name,
                                         wanted == 0 ? "no argument" : "one " + command.argument));
        }
        if (watches && command.name != "status" && command.columns.empty())
            throw UsageError("--watch is for status, rooms, players and bans");
        const Control control(find_settings(config, flags), as_json);
        const auto report = [&] { return control.run(command, fmt::format("{}", fmt::join(words, " "))); };
        if (watches) watch(report, as_json);
        fmt::print("{}", report());
    });
}
