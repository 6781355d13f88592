#include "server/serve.h"

#include <fmt/format.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <deque>
#include <thread>

#include "common/base/text.h"
#include "server/advisor/system_io.h"
#include "server/fleet/system_io.h"
#include "server/services.h"
#include "server/shard_thread.h"
#include "server/state/persistence.h"
#include "server/telemetry/log.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr Duration directory_period = 250ms;
constexpr Duration advisor_period = 50ms;

// Binds each shard's socket to the next port, and returns the first shard's address.
Endpoint listen(const Settings& settings, std::deque<ShardThread>& threads) {
    Endpoint game{resolve({settings.bind}).front().ip, static_cast<std::uint16_t>(settings.port)};
    game.port = threads.emplace_back(game.ip == 0).socket.bind(game);
    const int last_port = game.port + settings.shards - 1;
    if (last_port > UINT16_MAX)
        throw UsageError(
            fmt::format("{} shards need ports up to {}; choose a lower port", settings.shards, last_port));
    try {
        for (int port = game.port + 1; port <= last_port; ++port)
            threads.emplace_back(game.ip == 0).socket.bind({game.ip, static_cast<std::uint16_t>(port)});
    } catch (const std::system_error& error) {
        throw std::runtime_error(fmt::format("{} shards need ports {} to {}: {}", settings.shards, game.port,
                                             last_port, error.what()));
    }
    return game;
}

// Starts the shards' threads, and serves signals, timers and mail on this one until they have ended.
class MainLoop {
public:
    MainLoop(asio::io_context& io, asio::signal_set& signals, Server& server, Services& services,
             std::function<void()> on_timer)
        : io_(io), signals_(signals), server_(server), services_(services), on_timer_(std::move(on_timer)) {}

    // Returns the failure that stopped the server, if one did.
    std::exception_ptr run(std::deque<ShardThread>& shards) {
        // A closed terminal is a request to stop, unless nohup has said otherwise.
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) signals_.add(SIGHUP);
        await_signal();
        await_mail();
        await_timer();

        std::size_t running = shards.size();
        std::vector<std::thread> threads;
        for (std::size_t shard = 0; shard < shards.size(); ++shard) {
            threads.emplace_back([&, shard] {
                shards[shard].run(server_.shards[shard], server_.queues[shard], wake_);
                // If one has failed, the others end too.
                asio::post(io_, [&] {
                    --running;
                    server_.stop();
                });
            });
        }
        // Any handler may have written to a shard, or let the advisor send another request.
        while (running > 0 && io_.run_one() > 0) {
            if (services_.advisor) services_.advisor->run_once();
            for (std::size_t shard = 0; shard < shards.size(); ++shard) {
                if (server_.queues[shard].to_shard.needs_wake()) shards[shard].wake.notify();
            }
        }
        for (std::thread& thread : threads) thread.join();

        server_.poll(Clock::now());
        if (services_.membership) {
            services_.membership->leave([this] { io_.stop(); });
            io_.run_for(sidecar_timeout);
        }
        for (const ShardThread& shard : shards) failure_ = failure_ ? failure_ : shard.failure;
        return failure_;
    }

private:
    void await_signal() {
        signals_.async_wait([this](error_code, int number) {
            if (number != SIGTERM || !services_.membership || std::exchange(has_had_sigterm_, true))
                return server_.stop();
            server_.log({.text = "draining on SIGTERM; a second one stops the server at once"});
            server_.directory.drain(Clock::now());
            await_signal();
        });
    }

    void await_mail() {
        mail_.async_wait(asio::posix::descriptor_base::wait_read, [this](error_code) {
            wake_.clear();
            await_mail();
            server_.poll(Clock::now());
        });
    }

    void await_timer() {
        timer_.expires_after(services_.advisor && !services_.advisor->is_idle() ? advisor_period
                                                                                : directory_period);
        timer_.async_wait([this](error_code) {
            await_timer();
            server_.poll(Clock::now());
            on_timer_();
            try {
                services_.poll(Clock::now());
            } catch (const UsageError&) {
                failure_ = std::current_exception();
                server_.stop();
            }
        });
    }

    asio::io_context& io_;
    asio::signal_set& signals_;
    Server& server_;
    Services& services_;
    std::function<void()> on_timer_;
    asio::steady_timer timer_{io_};
    WakeEvent wake_;
    // Asio closes the descriptor that it is given.
    asio::posix::stream_descriptor mail_{io_, dup(wake_.descriptor())};
    std::exception_ptr failure_;
    bool has_had_sigterm_ = false;
};

void finish_saving(Persistence& persistence, const Directory& directory, Log& log) {
    try {
        persistence.finish();
        if (persistence.keeps_rooms())
            log.write({.text = fmt::format("kept {} for the next start",
                                           counted(directory.registry.rooms().size(), "room"))});
    } catch (const std::runtime_error& error) {
        // If a drained server exited with a failure, its supervisor would start it again.
        if (!directory.is_draining()) throw;
        log.warn(error.what());
    }
}

}  // namespace

void serve(const Settings& settings, const Catalog& catalog, const std::vector<std::string>& warnings) {
    // Neither a log reader that has gone, nor a limit on the size of files, is a reason to end everyone's
    // match.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    Log log(settings.log_format == "json" ? LogFormat::json : LogFormat::text);
    const LogWriter write_log = std::bind_front(&Log::write, &log);
    asio::io_context io{1};
    // Listening from here on, so that a signal during start-up still stops the server cleanly.
    asio::signal_set signals(io, SIGTERM, SIGINT);

    // A pod's rooms end with it: the next pod has another address, and other codes.
    Persistence persistence(
        open_state_folder(settings.state_dir == off ? "" : settings.state_dir, settings.identity_file),
        !is_in_fleet(settings), write_log);
    const StateFolder& state = persistence.folder();
    const std::unique_ptr<Service> advisor = open_service(io, settings.advisor, state.path);
    const std::optional<Address> admin = admin_address(settings);
    ServicesConfig services_config{Access(state.admin_token, admin ? admin->host : ""), advisor.get()};
    if (!settings.fleet.gateway.empty()) services_config.cluster = open_cluster(io, settings.fleet);
    if (settings.fleet.agones_port != 0) services_config.sidecar = open_sidecar(io, settings.fleet);

    std::deque<ShardThread> threads;
    const Endpoint game = listen(settings, threads);
    std::vector<DatagramSocket*> sockets(threads.size());
    std::ranges::transform(threads, sockets.begin(), [](ShardThread& thread) { return &thread.socket; });
    Server server({{settings.limits, catalog, settings.password, settings.public_address},
                   state.identity,
                   settings.client_url},
                  sockets, persistence, write_log, Clock::now());
    Services services(server, std::move(services_config), Clock::now);
    if (admin) {
        serve_http(io, resolve(*admin).front(), [&services](const HttpRequest& request) {
            return services.routes->answer(request, Clock::now());
        });
    }

    for (const LogLine& line : introduction(settings, game, server.public_key)) log.write(line);
    if (advisor && !advisor->ledger_trouble().empty())
        log.warn("the advisor will send nothing until this is mended, and the server restarted: " +
                 advisor->ledger_trouble());
    log.warn(threads.front().socket.buffer_warning());
    persistence.log_loading(settings.limits.seat_hold_s);
    for (const std::string& warning : warnings) log.warn(warning);

    MainLoop loop(io, signals, server, services, [&] {
        log.poll();
        persistence.poll();
    });
    const std::exception_ptr failure = loop.run(threads);
    finish_saving(persistence, server.directory, log);
    if (failure) std::rethrow_exception(failure);
}

}  // namespace periapsis
