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
#include "server/admin/routes.h"
#include "server/advisor/system_io.h"
#include "server/fleet/gateway.h"
#include "server/fleet/membership.h"
#include "server/fleet/system_io.h"
#include "server/introduction.h"
#include "server/rooms/members.h"
#include "server/shard_loop.h"
#include "server/state/folder.h"
#include "server/state/persistence.h"
#include "server/telemetry/log.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr Duration directory_period = 250ms;
constexpr Duration advisor_period = 50ms;

class Server {
public:
    Server(const Settings& settings, const Catalog& catalog, StateFolder state, Log& log)
        : settings_(settings),
          catalog_(catalog),
          log_(log),
          state_(std::move(state)),
          queues_(settings.shards),
          stats_(settings.shards),
          directory_(
              settings.limits, settings.password, queues_, [this](const LogLine& line) { this->log(line); },
              [this](const std::string& code, std::optional<std::string> bytes) {
                  persistence_.keep(code, std::move(bytes));
              }),
          persistence_(settings, state_.path, directory_, log),
          service_(open_service(io_, settings.advisor, state_.path)) {
        std::vector<Room> rooms = persistence_.load_rooms(catalog);
        const ShardConfig config{settings.limits,     catalog,
                                 state_.identity,     settings.public_address,
                                 settings.client_url, persistence_.keeps_rooms(),
                                 settings.password,   count_members(rooms)};
        for (int shard = 0; shard < settings.shards; ++shard)
            loops_.emplace_back(config, bind_ip_ == 0, queues_[shard], stats_[shard]);
        for (std::size_t dealt = 0; dealt < rooms.size(); ++dealt)
            loops_[dealt % loops_.size()].shard.resume_room(std::move(rooms[dealt]));
        directory_.bans() = state_.bans;
        if (service_) advisor_.emplace(*service_, queues_, [this](const LogLine& line) { this->log(line); });
        const std::string public_key = state_.identity.public_key();
        if (!settings.fleet.gateway.empty()) {
            gateway_.emplace(open_cluster(io_, settings.fleet), directory_, settings.limits, public_key,
                             view().log, Clock::now);
        } else if (settings.fleet.agones_port != 0) {
            membership_.emplace(open_sidecar(io_, settings.fleet), view(), public_key, Clock::now);
        }
    }

    void listen() {
        Endpoint game{bind_ip_, static_cast<std::uint16_t>(settings_.port)};
        game.port = loops_.front().shard.host().bind(game);
        const int last_port = game.port + settings_.shards - 1;
        if (last_port > UINT16_MAX)
            throw UsageError(fmt::format("{} shards need ports up to {}; choose a lower port",
                                         settings_.shards, last_port));
        try {
            for (int shard = 1; shard < settings_.shards; ++shard)
                loops_[shard].shard.host().bind({game.ip, static_cast<std::uint16_t>(game.port + shard)});
        } catch (const std::system_error& error) {
            throw std::runtime_error(fmt::format("{} shards need ports {} to {}: {}", settings_.shards,
                                                 game.port, last_port, error.what()));
        }
        const std::optional<Address> admin = admin_address(settings_);
        if (admin) open_admin(*admin);

        for (const LogLine& line : introduction(settings_, game, state_.identity.public_key())) log(line);
        if (service_ && !service_->ledger_trouble().empty())
            log_.warn("the advisor will send nothing until this is mended, and the server restarted: " +
                      service_->ledger_trouble());
        log_.warn(BatchedSocket::buffer_warning(loops_.front().shard.host().socket()));
        persistence_.log_loading();
    }

    void run() {
        // A closed terminal is a request to stop, unless nohup has said otherwise.
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) signals_.add(SIGHUP);
        await_signal();
        await_mail();
        await_timer();
        // The directory must know the resumed rooms' codes before it gives any out.
        run_directory();
        std::size_t running = loops_.size();
        std::vector<std::thread> threads;
        for (ShardLoop& loop : loops_) {
            threads.emplace_back([&] {
                loop.run(directory_wake_);
                // If one has failed, the others end too.
                asio::post(io_, [&] {
                    --running;
                    stop();
                });
            });
        }
        // Any handler may have written to a shard, or freed a place for a question.
        while (running > 0 && io_.run_one() > 0) {
            if (advisor_) advisor_->run_once();
            for (ShardLoop& loop : loops_) {
                if (loop.queues.to_shard.needs_wake()) loop.bell.ring();
            }
        }
        for (std::thread& thread : threads) thread.join();
        run_directory();
        if (membership_) leave_fleet();
        finish_saving();
        if (failure_) std::rethrow_exception(failure_);
        for (const ShardLoop& loop : loops_) {
            if (loop.failure) std::rethrow_exception(loop.failure);
        }
    }

private:
    void log(const LogLine& line) { log_.write(line); }

    ServerView view() {
        return {catalog_,
                settings_.limits,
                stats_,
                directory_,
                [this](const LogLine& line) { log(line); },
                [this] { persistence_.save_the_bans(); },
                [this] { return persistence_.trouble(); },
                Clock::now(),
                fingerprint(state_.identity.public_key()),
                advisor_ ? &*advisor_ : nullptr,
                gateway_ ? &gateway_->figures() : nullptr};
    }

    void open_admin(const Address& admin) {
        Routes& routes = routes_.emplace(view(), Access(state_.admin_token, admin.host));
        serve_http(io_, resolve(admin).front(),
                   [&routes](const HttpRequest& request) { return routes.answer(request, Clock::now()); });
    }

    void stop() {
        if (std::exchange(is_stopping_, true)) return;
        log({.text = "shutting down"});
        directory_.tell_shards(Shutdown{});
    }

    void run_directory() { directory_.run_once(Clock::now()); }

    void poll_fleet() {
        try {
            if (gateway_) gateway_->poll();
            if (membership_) membership_->poll();
        } catch (const UsageError&) {
            failure_ = std::current_exception();
            stop();
        }
    }

    void finish_saving() {
        try {
            persistence_.finish();
        } catch (const std::runtime_error& error) {
            // After a failure, a supervisor would start the drained server again.
            if (!directory_.is_draining()) throw;
            log_.warn(error.what());
        }
    }

    void leave_fleet() {
        membership_->leave([this] { io_.stop(); });
        io_.run_for(sidecar_timeout);
    }

    void await_signal() {
        signals_.async_wait([this](error_code, int number) {
            if (number != SIGTERM || !membership_ || std::exchange(was_told_to_end_, true)) return stop();
            log({.text = "draining on SIGTERM; a second one stops the server at once"});
            directory_.drain(Clock::now());
            await_signal();
        });
    }

    void await_mail() {
        mail_.async_wait(asio::posix::descriptor_base::wait_read, [this](error_code) {
            directory_wake_.silence();
            await_mail();
            run_directory();
        });
    }

    void await_timer() {
        timer_.expires_after(advisor_ && !advisor_->is_idle() ? advisor_period : directory_period);
        timer_.async_wait([this](error_code) {
            await_timer();
            run_directory();
            if (routes_) routes_->poll(Clock::now());
            log_.poll();
            persistence_.poll(stats_.front().checkpoint_failures);
            poll_fleet();
            if (directory_.has_drained(Clock::now())) stop();
        });
    }

    const Settings& settings_;
    const Catalog& catalog_;
    const Ip bind_ip_ = resolve({settings_.bind}).front().ip;
    asio::io_context io_{1};
    asio::signal_set signals_{io_, SIGTERM, SIGINT};
    asio::steady_timer timer_{io_};
    WakeEvent directory_wake_;
    // Asio closes the descriptor that it is given.
    asio::posix::stream_descriptor mail_{io_, dup(directory_wake_.descriptor())};
    Log& log_;
    // The keeper must finish writing before the folder's lock goes.
    StateFolder state_;
    std::vector<ShardQueues> queues_;
    std::vector<Stats> stats_;
    std::deque<ShardLoop> loops_;
    Directory directory_;
    Persistence persistence_;
    std::unique_ptr<Service> service_;
    std::optional<Advisor> advisor_;
    std::optional<Routes> routes_;
    std::optional<Gateway> gateway_;
    std::optional<Membership> membership_;
    std::exception_ptr failure_;
    bool was_told_to_end_ = false;
    bool is_stopping_ = false;
};

}  // namespace

void serve(const Settings& settings, const Catalog& catalog, const std::vector<std::string>& warnings) {
    // Neither a log reader that has gone, nor a limit on the size of files, is a reason to end everyone's
    // match.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    Log log(settings.log_format == "json" ? LogFormat::json : LogFormat::text);
    Server server(
        settings, catalog,
        open_state_folder(settings.state_dir == off ? "" : settings.state_dir, settings.identity_file), log);
    server.listen();
    for (const std::string& warning : warnings) log.warn(warning);

    server.run();
}

}  // namespace periapsis
