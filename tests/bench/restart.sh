#!/usr/bin/env bash
# Restarts a server under a swarm, by SIGKILL and then by SIGTERM, and prints how long each costs the players.
# Usage: tests/bench/restart.sh build/bin ROOMS
source "$(dirname "$0")/../programs/common.sh"
rooms=$2

start_server --max-players 1024
export PERIAPSIS_ADMIN=$admin
periapsis-swarm --server "$server" --game mixed --rooms "$rooms" --players 4 --seconds 3600 --json >swarm.json 2>swarm.log &
swarm=$!
eventually grep -q seated swarm.log
codes() { periapsis-ctl rooms --json | jq --compact-output 'map(.code)'; }
all_are_back() { [[ $(periapsis-ctl status --json | jq .humans) == $((4 * rooms)) ]]; }
before=$(codes)

for signal in KILL TERM; do
    sleep 10
    began=$EPOCHREALTIME
    kill -$signal "$server_pid"
    code=0
    wait "$server_pid" 2>/dev/null || code=$?
    exited_ms=$(ms_since "$began")
    start_again server.log
    eventually all_are_back
    echo "SIG$signal: exit $code after $exited_ms ms, and every player back after $(ms_since "$began") ms"
    [[ $(codes) == "$before" ]] || fail "the codes changed"
done
kill -INT $swarm
wait $swarm || true
jq --compact-output '{players, dropped, resumed}' swarm.json
