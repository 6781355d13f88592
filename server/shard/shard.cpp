#include "server/shard/shard.h"
#include "server/shard/admin_commands.h"

namespace periapsis {
namespace {

// With the heartbeat's own period, this keeps the longest silence at a quarter of a second.
constexpr Duration sweep_period = 45ms;
// Shorter than any pause between rounds.
constexpr Duration save_period = 500ms;
// An empty server still wakes, so that /healthz can tell it from a stuck one.
constexpr Duration empty_period = 1s;
// Time for a lost goodbye to be sent again.
constexpr Duration shutdown_period = 700ms;
// With so long between two wakes, the process or its machine was suspended.
constexpr Duration suspension = 5s;

}  // namespace

Shard::Shard(const ShardConfig& config, std::unique_ptr<DatagramSocket> wire, ShardQueues& queues,
             Stats& stats, std::function<TimePoint()> clock)
    : keeps_rooms_(config.keeps_rooms),
      queues_(queues),
      stats_(stats),
      clock_(std::move(clock)),
      lobby_(config, std::move(wire), queues, stats) {
    stats_.last_wake = due_ = clock_();
}

std::optional<Shard::Sleep> Shard::run_once() {
    const TimePoint now = clock_();
    Transport& transport = lobby_.transport();
    RoomTable& rooms = lobby_.rooms();
    const Duration since_last = now - stats_.last_wake.exchange(now, std::memory_order_relaxed);
    if (since_last > suspension) rooms.skip_time(since_last);

    for (const HostedRoom* hosted : rooms.schedule().next_items()) hosted->prefetch();
    lobby_.receive(now);
    read_mail(now);
    if (!stop_by_) rooms.tick(now, clock_);
    if (now >= next_sweep_) {
        next_sweep_ = now + sweep_period;
        if (!stop_by_) rooms.watch(now);
        lobby_.dismiss_lingerers();
        transport.sweep();
    }
    if (now >= next_save_) {
        next_save_ = now + save_period;
        rooms.save_progress(now);
    }
    transport.flush();
    const TimePoint ended = clock_();
    stats_.busy_nanoseconds.add((ended - now) / 1ns);
    rooms.count_work({due_, now, ended});
    const std::optional<Sleep> sleep = choose_sleep(now);
    if (sleep) due_ = sleep->until;
    return sleep;
}

std::optional<Shard::Sleep> Shard::choose_sleep(TimePoint now) {
    const Transport& transport = lobby_.transport();
    const RoomTable& rooms = lobby_.rooms();

    if (stop_by_) {
        if (transport.is_empty() || now >= *stop_by_) return std::nullopt;
        return Sleep{next_sweep_, true};
    }
    if (!rooms.schedule().is_empty()) return Sleep{rooms.schedule().next_due(), false};
    if (transport.has_handshakes_waiting()) return Sleep{now, true};
    return Sleep{transport.is_empty() && rooms.is_empty() ? now + empty_period : next_sweep_, true};
}

void Shard::read_mail(TimePoint now) {
    for (const ToShard& message : queues_.to_shard.take()) {
        std::visit(Overloaded{[&](const Headcount& count) { lobby_.transport().set_headcount(count.people); },
                              [&](const AdminCommand& order) { carry_out(order, lobby_, queues_, now); },
                              [&](const AdvicePoll& turn) { lobby_.rooms().take_turn(turn, now); },
                              [&](const AdviceReply& advised) { lobby_.rooms().take_advice(advised, now); },
                              [&](const AdviceTally& tally) {
                                  if (HostedRoom* hosted = lobby_.rooms().find(tally.code))
                                      hosted->show(tally);
                              },
                              [&](const Shutdown&) { shut_down(now); },
                              [&](const auto& answer) { lobby_.on_answer(answer); }},
                   message);
    }
}

void Shard::shut_down(TimePoint now) {
    stop_by_ = now + shutdown_period;
    lobby_.transport().stop_admitting();
    lobby_.rooms().save_progress(now);
    lobby_.dismiss_everyone(
        keeps_rooms_ ? Refusal(Reason::restarting, "The server is restarting. Try again in a moment.")
                     : Refusal(Reason::shutdown, "The server is shutting down."));
}

}  // namespace periapsis
