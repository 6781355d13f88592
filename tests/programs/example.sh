#!/usr/bin/env bash
# The client in docs/example, which knows only docs/protocol.md, follows a real match.
client=$(cd "$1/../tests" && pwd)/example_client
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$(dirname "$0")/common.sh"

rooms() { periapsis-ctl --admin "$admin" rooms --json; }
has_room() { rooms | jq --exit-status 'length == 1'; }

# rows WORD gives the client's lines that start with the word, as JSON objects of their numbers.
rows() {
    jq --raw-input --arg word "$1" 'select(startswith($word + " "))
        | [scan("(\\w+)=(-?\\d+)") | {(.[0]): (.[1] | tonumber)}] | add' client.log | jq --slurp .
}

printf '[black_hole]\nwins = 1\nhole_growth = 100\ncountdown_s = 1\nscored_s = 1\n' >short.toml
start_server --config short.toml
host=${server%:*} port=${server#*:}
periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 2 --seconds 90 >swarm.log 2>&1 &
swarm_pid=$!
eventually has_room

"$client" "$host" "$port" "$(rooms | jq --raw-output '.[0].code')" >client.log 2>&1 &
client_pid=$!
# Stalls hold back its acknowledgements, so that baselines grow old and events repeat.
deadline=$((SECONDS + 60))
while kill -STOP "$client_pid" 2>/dev/null; do
    sleep 0.15
    kill -CONT "$client_pid" 2>/dev/null || true
    sleep 0.05
    ((SECONDS < deadline)) || fail "the client never saw the results"
done
wait "$client_pid" || fail "the client gave $?"
eventually grep -q '"Example" left' server.log

[[ $(tail -n 1 client.log) =~ ^decoded\ ([0-9]+)\ snapshots,\ skipped\ 0$ ]] || fail "its last line is wrong"
decoded=${BASH_REMATCH[1]}
deltas=$(sed -n 's/^the last view, after \([0-9]*\) deltas:$/\1/p' client.log)
((deltas >= 100 && deltas * 2 > decoded)) || fail "only $deltas of $decoded snapshots were deltas"

# The standings come by the lobby's channel, so they are a second witness to what the deltas built.
scores=$(rows standing | jq 'map([.seat, .score]) | sort')
winner=$(rows standing | jq '.[] | select(.won == 1) | .seat')
holds 'map(.[1]) | sort == [0, 1]' <<<"$scores"
rows seats | holds "map([.id, .score]) == $scores"
rows arena | holds "map(.winner) == [$winner]"
rows ships | holds 'map([.x, .y]) | unique | length > 2'
rows event | holds "map(select(.kind == 12 and .subject != -1) | .subject) == [$winner]"
rows event | holds 'map(.tick) | . == sort'
rows event | holds 'map(select(.kind == 0 or .kind == 10)) | length > 0 and length == (unique | length)'

exits 1 "refused: There is no room" "$client" "$host" "$port" ZZZZZZ
kill "$swarm_pid"
stop_server
exits 1 "the server does not answer" "$client" "$host" "$port" ZZZZZZ
