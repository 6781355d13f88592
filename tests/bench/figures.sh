#!/usr/bin/env bash
# Repeats the figures in docs/performance.md that are ours alone, a line for each, in about eight minutes. It needs two
# idle cores and a build with the tests. The part `cost` also draws docs/pictures/cost.svg.
# Usage: tests/bench/figures.sh build/bin [cost|games|shards|feel|handicap|waits|rules]…
bench=$(cd "$(dirname "$0")" && pwd)
bin=$(cd "$1" && pwd)
source "$bench/../programs/common.sh"

load() {
    echo "$* $("$bench/load.sh" "$bin" 10 "$@" | jq --compact-output '{shards, players, refused, rooms_in_play, snapshots_per_player_s,
        core_percent, us_per_update, ticks, late_ticks, bytes_per_player_s, memory_mb}')"
}
swarm() { periapsis-swarm --server "$server" --json "$@" 2>/dev/null; }

cost() {
    for rooms in 25 50 100 175 250; do load --game black-hole --rooms $rooms --players 4; done | tee cost.txt
    grep -o '{.*' cost.txt | jq --slurp --raw-output --from-file "$bench/chart.jq" >"$bench/../../docs/pictures/cost.svg"
}

games() {
    load --game near-miss --rooms 250 --players 4
    load --game wave-defence --rooms 150 --players 4
    load --game wave-defence --rooms 50 --players 4 --set mode=beacons --set robots=tactical
    WARMUP_S=15 load --game wave-defence --rooms 40 --players 4 --set start_wave=30
    # More than a core holds.
    WARMUP_S=20 load --game wave-defence --rooms 1000 --players 1 --set mode=beacons --set robots=tactical
}

shards() {
    for count in 1 2 1 2; do SHARDS=$count load --game mixed --rooms 100 --players 4; done
}

feel() {
    start_server
    local swarms=()
    for game in black-hole wave-defence near-miss; do
        for link in '--delay 20' '--delay 40 --jitter 15 --loss 5' '--delay 100 --jitter 30 --loss 10' '--delay 20 --bandwidth 3' \
            '--delay 20 --drift 200'; do
            # shellcheck disable=SC2086 # The link is several words.
            echo "$game $link $(swarm --game $game --rooms 2 --players 4 --warmup 10 --seconds 40 $link |
                jq --compact-output '{dropped, snapshots_per_player_s, smooth_share, input_to_view_ms}')" >>feel.txt &
            swarms+=($!)
        done
    done
    wait "${swarms[@]}"
    sort feel.txt
    stop_server
}

handicap() {
    start_server
    local swarms=()
    for ms in 80 150; do
        echo "--handicap $ms $(swarm --game black-hole --rooms 220 --players 2 --seconds 100 --set sudden_death=30 --handicap $ms |
            jq --compact-output '{handicapped_rounds, handicapped_win_share}')" &
        swarms+=($!)
    done
    wait "${swarms[@]}"
    stop_server
}

waits() {
    start_server --max-players 2000 --max-rooms 2000
    periapsis-swarm --server "$server" --game black-hole --rooms 25 --players 4 --seconds 600 >/dev/null 2>&1 &
    local playing=$!
    sleep 4
    began=$EPOCHREALTIME
    periapsis-swarm --server "$server" --game mixed --rooms 1000 --players 1 --seconds 600 >/dev/null 2>burst.log &
    local burst=$!
    eventually grep -q seated burst.log
    echo "1,000 joins while 100 play: $(ms_since "$began") ms, with $(metric ticks_late_total) late ticks; $(<burst.log)"
    sleep 3
    stop_server
    kill -KILL $playing $burst
    wait $playing $burst 2>/dev/null || true
    began=$EPOCHREALTIME
    start_server --max-players 2000 --max-rooms 2000
    eventually grep -q resumed server.log
    eventually periapsis-ctl --admin "$admin" health
    echo "start: $(ms_since "$began") ms, and $(grep -o 'resumed [0-9]* rooms' server.log)"
    stop_server
}

rules() {
    "$bin/../tests/game_bench" 2>/dev/null | grep -E ' [nu]s '
    while read -r game seats matches options; do
        for threads in 1 2; do
            began=$EPOCHREALTIME
            # shellcheck disable=SC2086 # The options are several words.
            us=$(periapsis-sim "$game" --seats "$seats" --matches "$matches" --threads $threads --json $options | jq .us_per_tick)
            echo "$game $seats ×$matches $options, $threads threads: $(ms_since "$began") ms, $us µs a tick"
        done
    done <<'RUNS'
black-hole level1,level2,level3,level3-gun 200
black-hole level1-gun,level2-gun 200
black-hole wiggle,chicken,shark 200 --set sudden_death=30
wave-defence pilot 20
wave-defence pilot 20 --set mode=beacons --set robots=tactical
near-miss glancing,random,reading,copycat 2000
RUNS
}

parts=("${@:2}")
((${#parts[@]} > 0)) || parts=(cost games shards feel handicap waits rules)
for part in "${parts[@]}"; do "$part"; done
