#!/usr/bin/env bash
# A gateway and three servers over real HTTP, against the stand-in for Agones.
source "$(dirname "$0")/common.sh"

start_server --state-dir first
stop_server
host=${server%:*}
printf '[black_hole]\nwins = 1\n' >short.toml
shared=(--bind "$host" --identity-file first/identity.toml --config short.toml)
"$(dirname "$(command -v periapsis-server)")/../tests/agones_stand_in" "$host" &
pids=()
for n in 1 2 3; do
    AGONES_SDK_HTTP_PORT=1935$n periapsis-server "${shared[@]}" --port 1770$n --admin "$host:1980$n" --state-dir $n >$n.log 2>&1 &
    pids[n]=$!
done
mkdir account
# As an editor would save them.
printf 'service-account-token\r\n' >account/token
printf '\xEF\xBB\xBFdefault\n' >account/namespace
gateway=(periapsis-server "${shared[@]}" --gateway periapsis --kubernetes-url "http://$host:16443" --admin "$host:19800" --state-dir gateway)
exits 2 'nowhere/token' "${gateway[@]}" --kubernetes-account nowhere
exits 1 'absent.toml' periapsis-server --identity-file absent.toml
exits 2 'a gateway has one shard' "${gateway[@]}" --shards 2
PERIAPSIS_PASSWORD=$'sesame\n' "${gateway[@]}" --kubernetes-account account --port 17700 >gateway.log 2>&1 &

record() { curl --silent --noproxy '*' "http://127.0.0.1:1935$1/gameserver"; }
is() { [[ $(record "$1" | jq "$2") == true ]]; }
for n in 1 2 3; do eventually is $n '.status.state == "Ready"'; done

# One swarm for each server, which holds four rooms.
swarms=()
for n in 1 2 3; do
    periapsis-swarm --server "$host:17700" --game black-hole --rooms 4 --players 2 --public --password sesame --seconds 600 --json \
        >swarm$n.json 2>swarm$n.log &
    swarms[n]=$!
    eventually grep -q seated swarm$n.log
    eventually is $n '.status.counters.players.count == "8" and (.status.lists.codes.values | length) == 4'
done
exits 1 'Every server is full' periapsis-swarm --server "$host:17700" --game near-miss --rooms 1 --players 1 --seconds 1 \
    --password sesame
periapsis-ctl --admin "$host:19800" --state-dir gateway status >status.log
grep -q '^Rooms  *12, and 0 to spare' status.log || fail "the gateway's status does not show its fleet"
admin=$host:19800 get /metrics | grep -x 'periapsis_fleet_servers 3' >/dev/null || fail "nor do its metrics"

kill -TERM "${pids[1]}"
kill -KILL "${pids[2]}"
curl --silent --noproxy '*' --data '{}' http://127.0.0.1:19352/died
wait "${swarms[2]}" || true
grep -q 'The server that held your room has stopped' swarm2.log || fail "the dead server's players were not told"

wait "${pids[1]}" || fail "the drained server gave $?"
eventually is 1 '.status.state == "Shutdown"'
started=$(grep -c 'match [0-9]* started' 1.log)
((started >= 4 && started == $(grep -c 'match [0-9]* ended' 1.log))) || fail "the drain lost a match"

kill -INT "${swarms[3]}"
wait "${swarms[3]}" || true
holds '.players == 8 and .dropped == 0 and .resumed == 0' <swarm3.json
kill -INT "${pids[3]}"
wait "${pids[3]}"

exits 2 'ports named shard-0 to shard-1' periapsis-server "${shared[@]}" --port 17703 --admin off --state-dir 3 --agones-port 19353 --shards 2
