#!/usr/bin/env bash
# Runs a server under a swarm, each on its own core, and prints what that cost as one line of JSON.
# Usage: [WARMUP_S=8] [SHARDS=1] tests/bench/load.sh build/bin SECONDS SWARM_FLAGS…
source "$(dirname "$0")/../programs/common.sh"
seconds=$2
warmup=${WARMUP_S:-8}

start_server --max-players 4000 --shards "${SHARDS:-1}"
shards=$(get /metrics | grep -c '^periapsis_shard_busy')
taskset --all-tasks --pid --cpu-list 0 "$server_pid" >/dev/null
taskset --cpu-list 1 periapsis-swarm --server "$server" --warmup "$warmup" --seconds "$seconds" --json "${@:3}" \
    >swarm.json 2>swarm.log &
swarm=$!
eventually grep -q seated swarm.log

sample() {
    get /metrics | awk '/^periapsis_ticks_total/ { ticks = $2 } /^periapsis_ticks_late_total/ { late = $2 }
        /^periapsis_udp_bytes_total.*sent/ { bytes += $2 } /^periapsis_datagrams_total.*sent/ { bytes += 28 * $2 }
        END { printf "{\"ticks\":%.0f,\"late\":%.0f,\"bytes\":%.0f,", ticks, late, bytes }'
    awk -v now="$EPOCHREALTIME" '{ ns += $1 } END { printf "\"cpu_s\":%f,\"at_s\":%s}\n", ns / 1e9, now }' \
        "/proc/$server_pid/task/"*/schedstat
}

sleep "$warmup"
sample >before.json
sleep "$((seconds - 1))"
sample >after.json
memory_kb=$(awk '/^VmRSS/ { print $2 }' "/proc/$server_pid/status")
wait $swarm || jq --exit-status '.dropped == 0' swarm.json >/dev/null || fail "the swarm lost players"

jq --compact-output --slurp --argjson memory_kb "$memory_kb" --argjson shards "$shards" '
    .[0] as $before | .[2] as $swarm | (.[1] | with_entries(.value -= $before[.key])) as $used | $swarm + {
        shards: $shards, core_percent: (100 * $used.cpu_s / $used.at_s | round),
        us_per_update: (1e7 * $used.cpu_s / $used.at_s / $swarm.players / $swarm.snapshots_per_player_s | round / 10),
        rooms_in_play: ($used.ticks / $used.at_s / 60 | round), ticks: $used.ticks, late_ticks: $used.late,
        bytes_per_player_s: ($used.bytes / $used.at_s / $swarm.players | round),
        memory_mb: ($memory_kb / 100 | round / 10)}' before.json after.json swarm.json
