#include "server/serve.h"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <deque>
#include <thread>

#include "common/text.h"
#include "common/version.h"
#include "server/admin/log.h"
#include "server/admin/routes.h"
#include "server/advisor/surroundings.h"
#include "server/doorbell.h"
#include "server/fleet/gateway.h"
#include "server/fleet/membership.h"
#include "server/fleet/surroundings.h"
#include "server/net/batched_wire.h"
#include "server/net/shard.h"
#include "server/state/ban_file.h"
#include "server/state/checkpoint_store.h"
#include "server/state/folder.h"

namespace periapsis {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

constexpr Duration directory_period = 250ms;
constexpr Duration advisor_period = 50ms;

bool is_in_fleet(const Settings& settings) {
    return settings.fleet.agones_port != 0 || !settings.fleet.gateway.empty();
}

// A shard, and what its thread sleeps on.
struct Loop {
    Loop(const ShardConfig& config, Post& its_post, Stats& stats)
        : post(its_post), shard(config, std::make_unique<BatchedWire>(), post, stats, Clock::now) {}

    void run(Doorbell& directory_bell) {
        try {
            while (const auto sleep = shard.run_once()) {
                const bool has_questions = post.to_advisor.needs_bell();
                if (post.to_directory.needs_bell() || has_questions) directory_bell.ring();
                if (sleep->wakes_for_traffic) {
                    bell.wait(shard.host().socket(), sleep->until);
                } else {
                    std::this_thread::sleep_until(sleep->until);
                }
            }
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
    }

    Post& post;
    Shard shard;
    Doorbell bell;
    std::exception_ptr failure;
};

class Server {
public:
    Server(const Settings& settings, const Catalog& catalog, StateFolder state, Log& log)
        : settings_(settings),
          catalog_(catalog),
          log_(log),
          state_(std::move(state)),
          // A pod's rooms end with it: the next has another address, and other codes.
          store_(state_.path.empty() || is_in_fleet(settings)
                     ? nullptr
                     : std::make_unique<CheckpointStore>(state_.path / "rooms")),
          posts_(settings.shards),
          stats_(settings.shards),
          directory_(
              settings.limits, settings.password, posts_, [this](const LogLine& line) { this->log(line); },
              [this](const std::string& code, std::optional<std::string> bytes) {
                  if (store_) store_->keep(code, std::move(bytes));
              }),
          service_(open_service(io_, settings.advisor, state_.path)) {
        const ShardConfig config{settings.limits,     catalog,
                                 state_.identity,     settings.public_address,
                                 settings.client_url, store_ != nullptr};
        for (int shard = 0; shard < settings.shards; ++shard)
            loops_.emplace_back(config, posts_[shard], stats_[shard]);
        directory_.bans() = state_.bans;
        if (service_) advisor_.emplace(*service_, posts_, [this](const LogLine& line) { this->log(line); });
        const std::string public_key = state_.identity.public_key();
        if (!settings.fleet.gateway.empty()) {
            gateway_.emplace(open_cluster(io_, settings.fleet), directory_, settings.limits, public_key,
                             view().log, Clock::now);
        } else if (settings.fleet.agones_port != 0) {
            membership_.emplace(open_sidecar(io_, settings.fleet), view(), public_key, Clock::now);
        }
    }

    void listen() {
        const Address bound = parse_address(settings_.bind, static_cast<std::uint16_t>(settings_.port));
        Endpoint game = resolve(bound);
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

        const Address address =
            !settings_.public_address.empty()
                ? parse_address(settings_.public_address, game.port)
                : Address{game.ip == 0 ? "<this machine's address>" : bound.host, game.port};
        log({.text = fmt::format("periapsis-server {} is listening on UDP {}", release, to_string(game))});
        if (settings_.shards > 1 && !membership_)
            log({.text = fmt::format("{} shards: the firewall must let in UDP ports {} to {}",
                                     settings_.shards, game.port, last_port)});
        if (gateway_) log({.text = "the gateway to the fleet " + settings_.fleet.gateway});
        if (!membership_)
            log({.text = fmt::format("to play: periapsis --server {} ({})", to_string(address),
                                     settings_.password.empty() ? "no password" : "with the password")});
        if (admin)
            log({.text = fmt::format(
                     "dashboard: http://{}:{}/ (\"periapsis-ctl dashboard\" prints a link that signs you in)",
                     admin->host, admin->port)});
        log({.text = fmt::format("identity: {}", fingerprint(state_.identity.public_key()))});
        if (service_) introduce_advisor();
        if (is_in_fleet(settings_) && settings_.identity_file.empty())
            warn("a gateway and its servers work together only if all have the same identity_file");
        warn(state_.warning);
        warn(BatchedWire::buffer_warning(loops_.front().shard.host().socket()));
    }

    void resume_rooms() {
        if (!store_) return;
        std::size_t dealt = 0;
        const auto loaded = store_->load([&](const std::string& code, std::string_view bytes) {
            loops_[dealt++ % loops_.size()].shard.resume_room(code, bytes);
        });
        for (const std::string& code : loaded.reserved_codes) directory_.reserve_code(code);
        for (const std::string& warning : loaded.warnings) warn(warning);
        if (loaded.rooms > 0)
            log({.text = fmt::format("resumed {}, whose players have {} s to return",
                                     counted(loaded.rooms, "room"), settings_.limits.seat_hold_s)});
    }

    void warn(const std::string& text) {
        if (!text.empty()) log({.level = LogLine::Level::warning, .text = text});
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
        for (Loop& loop : loops_) {
            threads.emplace_back([&] {
                loop.run(directory_bell_);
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
            for (Loop& loop : loops_) {
                if (loop.post.to_shard.needs_bell()) loop.bell.ring();
            }
        }
        for (std::thread& thread : threads) thread.join();
        run_directory();
        if (store_) finish_saving();
        if (membership_) leave_fleet();
        if (failure_) std::rethrow_exception(failure_);
        for (const Loop& loop : loops_) {
            if (loop.failure) std::rethrow_exception(loop.failure);
        }
    }

private:
    void log(const LogLine& line) { log_.write(line); }

    void introduce_advisor() {
        const AdvisorSettings& advisor = settings_.advisor;
        log({.text = fmt::format("advisor: {} at {}, for up to ${} an hour and ${} a day", advisor.model,
                                 parse_service_url(advisor.url).authority, advisor.hourly_usd,
                                 advisor.daily_usd)});
        if (!service_->ledger_trouble().empty())
            warn(
                "the advisor will send nothing until its ledger is mended or deleted, and the server "
                "restarted: " +
                service_->ledger_trouble());
    }

    ServerView view() {
        return {catalog_,
                settings_.limits,
                stats_,
                directory_,
                [this](const LogLine& line) { log(line); },
                [this] { save_the_bans(); },
                Clock::now(),
                fingerprint(state_.identity.public_key()),
                advisor_ ? &*advisor_ : nullptr,
                gateway_ ? &gateway_->figures() : nullptr};
    }

    void open_admin(const Address& admin) {
        Routes& routes = routes_.emplace(view(), Access(state_.admin_token, admin.host));
        serve_http(io_, resolve(admin),
                   [&routes](const HttpRequest& request) { return routes.answer(request, Clock::now()); });
    }

    void stop() {
        if (std::exchange(is_stopping_, true)) return;
        log({.text = "shutting down"});
        directory_.tell_shards(Shutdown{});
    }

    void run_directory() { directory_.run_once(Clock::now()); }

    void save_the_bans() {
        if (state_.path.empty()) throw std::runtime_error("the state folder cannot be written");
        has_unsaved_bans_ = true;
        save_bans(state_.path, directory_.bans());
        has_unsaved_bans_ = false;
    }

    // Gives the failure, if they are still unsaved.
    std::string retry_bans() {
        try {
            if (has_unsaved_bans_) save_the_bans();
            return "";
        } catch (const std::system_error& error) {
            return error.what();
        }
    }

    void finish_saving() {
        warn(retry_bans());
        if (const std::size_t unsaved = store_->finish(); unsaved > 0) {
            return warn(
                fmt::format("{} could not be saved, and will resume from an earlier point or not at all: {}",
                            counted(unsaved, "room"), store_->health().trouble));
        }
        log({.text = fmt::format("kept {} for the next start", counted(directory_.rooms().size(), "room"))});
    }

    void watch_store() {
        retry_bans();
        const CheckpointStore::Health health = store_->health();
        Count& failures = stats_.front().checkpoint_failures;
        failures.add(health.failures - failures.value());
        const bool is_failing = !health.trouble.empty();
        if (std::exchange(store_was_failing_, is_failing) == is_failing) return;
        if (is_failing) warn(health.trouble + ". Play goes on, but a restart now would lose progress");
        if (!is_failing) log({.text = "checkpoints are being written again"});
    }

    void tend_fleet() {
        try {
            if (gateway_) gateway_->tend();
            if (membership_) membership_->tend();
        } catch (const UsageError&) {
            failure_ = std::current_exception();
            stop();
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
            directory_bell_.silence();
            await_mail();
            run_directory();
        });
    }

    void await_timer() {
        timer_.expires_after(advisor_ && !advisor_->is_idle() ? advisor_period : directory_period);
        timer_.async_wait([this](error_code) {
            await_timer();
            run_directory();
            if (routes_) routes_->tend(Clock::now());
            log_.tend();
            if (store_) watch_store();
            tend_fleet();
            if (directory_.has_drained(Clock::now())) stop();
        });
    }

    const Settings& settings_;
    const Catalog& catalog_;
    asio::io_context io_{1};
    asio::signal_set signals_{io_, SIGTERM, SIGINT};
    asio::steady_timer timer_{io_};
    Doorbell directory_bell_;
    // Asio closes the descriptor that it is given.
    asio::posix::stream_descriptor mail_{io_, dup(directory_bell_.descriptor())};
    Log& log_;
    // The store must finish writing before the folder's lock goes.
    StateFolder state_;
    std::unique_ptr<CheckpointStore> store_;
    std::vector<Post> posts_;
    std::vector<Stats> stats_;
    std::deque<Loop> loops_;
    Directory directory_;
    std::unique_ptr<Service> service_;
    std::optional<Advisor> advisor_;
    std::optional<Routes> routes_;
    std::optional<Gateway> gateway_;
    std::optional<Membership> membership_;
    std::exception_ptr failure_;
    bool store_was_failing_ = false;
    bool has_unsaved_bans_ = false;
    bool was_told_to_end_ = false;
    bool is_stopping_ = false;
};

}  // namespace

void serve(const Settings& settings, const Catalog& catalog, bool needs_state_dir,
           const std::vector<std::string>& warnings) {
    // Neither a log reader that has gone, nor a limit on the size of files, is a reason to end everyone's
    // match.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    Log log(lower_trimmed(settings.log_format) == "json" ? LogFormat::json : LogFormat::text);
    Server server(settings, catalog,
                  open_state_folder(settings.state_dir, needs_state_dir, settings.identity_file), log);
    server.listen();
    for (const std::string& warning : warnings) server.warn(warning);
    server.resume_rooms();
    server.run();
}

}  // namespace periapsis
