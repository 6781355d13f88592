#include "server/serve.h"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <thread>

#include "common/text.h"
#include "common/version.h"
#include "server/admin/log.h"
#include "server/admin/routes.h"
#include "server/admin/token.h"
#include "server/doorbell.h"
#include "server/identity_file.h"
#include "server/net/batched_wire.h"
#include "server/net/shard.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr std::uint16_t default_admin_port = 9777;
constexpr Duration directory_period = 250ms;

class Server {
public:
    Server(const Settings& settings, const Catalog& catalog, Identity identity, std::optional<Log> log)
        : settings_(settings),
          catalog_(catalog),
          log_(std::move(log)),
          identity_(std::move(identity)),
          shard_({settings.limits, catalog, identity_, settings.public_address},
                 std::make_unique<BatchedWire>(), post_, stats_, Clock::now),
          directory_(settings.limits, settings.password, post_,
                     [this](const LogLine& line) { this->log(line); }) {}

    // Gives the UDP port.
    std::uint16_t listen() {
        Endpoint game = resolve(parse_address(settings_.bind, static_cast<std::uint16_t>(settings_.port)));
        game.port = shard_.host().bind(game);
        std::optional<Endpoint> admin;
        if (lower_trimmed(settings_.admin) != "off") {
            admin = resolve(parse_address(settings_.admin, default_admin_port));
            serve_http(io_, *admin,
                       [this, token = load_admin_token(settings_.state_dir)](const HttpRequest& request) {
                           return route({catalog_, directory_, stats_, token}, request, Clock::now());
                       });
        }

        log({.text = fmt::format("periapsis-server {} is listening on UDP {}", release, to_string(game))});
        const std::string address = settings_.public_address.empty()
                                        ? to_string(Address{game.ip == 0 ? "<this machine's address>"
                                                                         : parse_address(settings_.bind).host,
                                                            game.port})
                                        : to_string(parse_address(settings_.public_address, game.port));
        log({.text = fmt::format("to play: periapsis --server {} ({})", address,
                                 settings_.password.empty() ? "no password" : "with the password")});
        log({.text = fmt::format("identity: {}", fingerprint(identity_.public_key()))});
        if (admin)
            log({.text =
                     fmt::format("health and metrics: http://{0}/healthz and /metrics", to_string(*admin))});
        return game.port;
    }

    void stop_when_stdin_closes() {
        auto input = std::make_shared<asio::posix::stream_descriptor>(io_, dup(STDIN_FILENO));
        input->async_wait(asio::posix::descriptor_base::wait_read, [this, input](error_code) { stop(); });
    }

    void run() {
        signals_.async_wait([this](error_code, int) { stop(); });
        await_mail();
        await_timer();

        std::thread shard_thread([this] { run_shard(); });
        io_.run();
        shard_thread.join();
        run_directory();
        if (shard_failure_) std::rethrow_exception(shard_failure_);
    }

private:
    void log(const LogLine& line) {
        if (log_) log_->write(line);
    }

    void stop() {
        log({.text = "shutting down"});
        post_.to_shard.send(Shutdown{});
        shard_bell_.ring();
    }

    void run_shard() {
        try {
            while (const auto sleep = shard_.run_once()) {
                if (post_.to_directory.needs_bell()) directory_bell_.ring();
                if (sleep->wakes_for_traffic) {
                    shard_bell_.wait(shard_.host().socket(), sleep->until);
                } else {
                    std::this_thread::sleep_until(sleep->until);
                }
            }
        } catch (const std::exception&) {
            shard_failure_ = std::current_exception();
        }
        io_.stop();
    }

    void run_directory() {
        directory_.run_once(Clock::now());
        if (post_.to_shard.needs_bell()) shard_bell_.ring();
    }

    void await_mail() {
        mail_.async_wait(asio::posix::descriptor_base::wait_read, [this](error_code) {
            directory_bell_.silence();
            await_mail();
            run_directory();
        });
    }

    void await_timer() {
        timer_.expires_after(directory_period);
        timer_.async_wait([this](error_code) {
            await_timer();
            run_directory();
        });
    }

    const Settings& settings_;
    const Catalog& catalog_;
    asio::io_context io_{1};
    asio::signal_set signals_{io_, SIGTERM, SIGINT};
    asio::steady_timer timer_{io_};
    Doorbell shard_bell_;
    Doorbell directory_bell_;
    // Asio closes the descriptor that it is given.
    asio::posix::stream_descriptor mail_{io_, dup(directory_bell_.descriptor())};
    std::optional<Log> log_;
    Post post_;
    Stats stats_;
    Identity identity_;
    Shard shard_;
    Directory directory_;
    std::exception_ptr shard_failure_;
};

}  // namespace

void serve(const Settings& settings, const Catalog& catalog) {
    // A log reader that has gone is no reason to end everyone's match.
    std::signal(SIGPIPE, SIG_IGN);
    Server server(settings, catalog, load_identity(settings.state_dir), Log());
    server.listen();
    server.run();
}

void serve_practice(const Catalog& catalog) {
    const Settings settings{
        .port = 0, .bind = "127.0.0.1", .admin = "off", .limits = {.max_players = 16, .idle_room_s = 0}};
    Server server(settings, catalog, Identity::generate(), std::nullopt);
    server.stop_when_stdin_closes();
    fmt::print("{}\n", server.listen());
    std::fflush(stdout);
    server.run();
}

}  // namespace periapsis
