#!/usr/bin/env bash
# Ten rooms under each kind of flood and hog, and then a full server, with the server's memory capped at 512 MB. It all
# happens in a network namespace of its own, where 10.0.0.0/8 is local but not exempt from the limits on an address.
# Usage: tests/bench/floods.sh build/bin [KIND…]. It needs two idle cores, iproute2, and root.
if [[ -z ${IS_ISOLATED:-} ]]; then IS_ISOLATED=1 exec unshare --net "$0" "$@"; fi
flood=$(cd "$1/../tests" && pwd)/flood
kinds=("${@:2}")
((${#kinds[@]} > 0)) || kinds=(junk hello connect stall chatter restarts rooms backlog full laggards)
source "$(dirname "$0")/../programs/common.sh"
ip link set lo up
ip address add 10.0.0.1/8 dev lo

memory_kb() { awk -v field="${1:-VmRSS}:" '$1 == field { print $2 }' "/proc/$server_pid/status"; }
swarm() { taskset --cpu-list 1 periapsis-swarm --server 127.0.0.1:7777 --json "$@"; }
# The bytes that wait in the server's socket.
backlog() { ss --udp --listening --numeric --no-header 'sport = 7777' | awk '{ print $2 }'; }

serve() {
    admin=127.0.0.1:9777
    rm -rf state
    (ulimit -d $((512 * 1024)) && exec taskset --cpu-list 0 periapsis-server --bind "$1" --state-dir state >server.log) &
    server_pid=$!
    eventually get /healthz
}

under_attack() {
    swarm --game mixed --rooms 10 --players 4 --warmup 1 --seconds 9 >ten.json 2>ten.log &
    local ten=$! lines kb busy start seated_ms
    eventually grep -q seated ten.log
    lines=$(wc -l <server.log) busy=$(metric shard_busy)
    taskset --cpu-list 1 "$flood" "$1" 10.0.0.1:7777 10 >rate.txt &
    local attacker=$!
    sleep 3
    kb=$(memory_kb)
    start=$EPOCHREALTIME
    swarm --game near-miss --rooms 1 --players 1 --seconds 0.1 >one.json 2>one.log
    seated_ms=$(($(ms_since "$start") - 100))
    wait $attacker
    jq --null-input --compact-output "{kind: \"$1\", sent_per_s: $(<rate.txt), join_ms: $seated_ms,
        memory_growth_kb: $(($(memory_kb) - kb)), log_lines: $(($(wc -l <server.log) - lines)),
        core_percent: (($(metric shard_busy) - $busy) * 10 | round), late_ticks: $(metric ticks_late_total)}" >server.json
    wait $ten
    jq --slurp --compact-output '.[0] + (.[1] | {snapshots_per_player_s, dropped})' server.json ten.json
}

# The swarm asks for more mazes than the core can run, and gets what it holds.
with_core_full() {
    swarm --game wave-defence --set mode=beacons --set robots=tactical --rooms 400 --players 1 --seconds 28 >full.json 2>full.log &
    local full=$! busy start
    sleep 18
    busy=$(metric shard_busy)
    taskset --cpu-list 1 "$flood" junk 10.0.0.1:7777 8 >rate.txt
    start=$EPOCHREALTIME
    echo -n "{\"kind\":\"backlog\",\"sent_per_s\":$(<rate.txt),\"bytes_at_end\":$(backlog),"
    until (($(backlog) < 100000)); do sleep 0.01; done
    echo "\"gone_ms\":$(ms_since "$start"),\"core_percent\":$(jq -n "($(metric shard_busy) - $busy) / 0.08 | round")}"
    wait $full || true
}

# One more than max_players, each in a room of the largest kind.
at_the_limit() {
    swarm --game wave-defence --set mode=beacons --set robots=tactical --rooms 1025 --players 1 --seconds 10 2>full.log |
        jq --compact-output '{kind: "full", players, refused, dropped}' >full.json || true
    jq --compact-output ". + {peak_memory_mb: $(($(memory_kb VmHWM) / 1024))}" full.json
}

# In the busiest wave, each acknowledges nearly as late as it may.
with_laggards() {
    swarm --game wave-defence --set start_wave=30 --rooms 64 --players 4 --delay 900 --seconds 25 2>slow.log |
        jq --compact-output '{kind: "laggards", players, refused, dropped, snapshots_per_player_s}' >slow.json || true
    jq --compact-output ". + {peak_memory_mb: $(($(memory_kb VmHWM) / 1024))}" slow.json
}

for kind in "${kinds[@]}"; do
    serve 0.0.0.0
    case $kind in
    backlog) with_core_full ;;
    full) at_the_limit ;;
    laggards) with_laggards ;;
    *) under_attack "$kind" ;;
    esac
    stop_server
done
