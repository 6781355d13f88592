#!/usr/bin/env bash
# Mixed games with churn and loss, while the date steps a day forward or back each minute. Prints a line a minute.
# Usage: tests/bench/soak.sh build/bin [MINUTES]
minutes=${2:-60}
source "$(dirname "$0")/../programs/common.sh"

# With a date in the past, libfaketime would also put off monotonic timers, which no real step does.
echo +1d >date.txt
stepped=(env "LD_PRELOAD=$(faketime now printenv LD_PRELOAD)" FAKETIME_TIMESTAMP_FILE="$PWD/date.txt"
    FAKETIME_CACHE_DURATION=1 FAKETIME_DONT_FAKE_MONOTONIC=1)
periapsis-server() { exec "${stepped[@]}" periapsis-server "$@"; }
start_server --log-format text
periapsis-swarm --server "$server" --game mixed --rooms 15 --players 3 --churn --loss 5 --delay 40 --jitter 15 \
    --seconds $((minutes * 60)) --json >swarm.json 2>swarm.log &
swarm=$!

# CPU time, unlike the tick histogram, does not count what else the machine is doing.
cpu_ns() { awk '{ sum += $1 } END { printf "%.0f", sum }' /proc/"$server_pid"/task/*/schedstat; }
for ((minute = 1; minute <= minutes; ++minute)); do
    cpu=$(cpu_ns) ticked=$(metric ticks_total)
    sleep 59
    descriptors=(/proc/"$server_pid"/fd/*)
    echo "minute $minute: $(awk '/^VmRSS/ { print $2 }' "/proc/$server_pid/status") kB, ${#descriptors[@]} descriptors," \
        "$((($(cpu_ns) - cpu) / 1000 / ($(metric ticks_total) - ticked))) µs a room's tick, log dated $(tail -n 1 server.log | cut -c 1-10)"
    if ((minute % 2 == 1)); then echo +2d; else echo +1d; fi >date.txt
done
wait $swarm || fail "the swarm gave $?"
cat swarm.json
stop_server
