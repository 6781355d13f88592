#!/usr/bin/env bash
# Shards on real threads and ports: rooms spread over them, and come back when their number changes.
source "$(dirname "$0")/common.sh"

# Below the ports that the system hands out, so that the next ones are free too.
export PERIAPSIS_PORT=17777
start_server --shards 3
export PERIAPSIS_ADMIN=$admin
eventually grep -q 'UDP ports 17777 to 17779' server.log
periapsis-swarm --server "$server" --game mixed --rooms 12 --players 2 --seconds 600 --json >swarm.json 2>swarm.log &
swarm=$!
all_are_in() { [[ $(periapsis-ctl status --json | jq .humans) == 24 ]]; }
eventually all_are_in
periapsis-ctl rooms --json | holds 'group_by(.shard) | map(length) == [4, 4, 4]'
[[ $(get /metrics | grep -c '^periapsis_shard_busy') == 3 ]] || fail "not every shard has its metric"
[[ $(periapsis-ctl status) == *'12, on 3 shards'* ]] || fail "the status does not count the shards"

stop_server
periapsis-server --bind "${server%:*}" --shards 2 >server.log 2>&1 &
server_pid=$!
eventually all_are_in
periapsis-ctl rooms --json | holds 'group_by(.shard) | map(length) == [6, 6]'
kill -INT $swarm
wait $swarm || true
holds '.dropped == 0' <swarm.json

exits 1 'need ports 17776 to 17777' periapsis-server --bind "${server%:*}" --port 17776 --shards 2 --admin off --state-dir other
exits 2 'choose a lower port' periapsis-server --bind "${server%:*}" --port 65535 --shards 2 --admin off --state-dir other
stop_server

# The shell's own cores are the server's.
taskset --pid --cpu-list "$(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)" $$ >/dev/null
start_server --shards auto
periapsis-ctl --admin "$admin" status --json | holds '.shards == 1'
stop_server
