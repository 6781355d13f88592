#!/usr/bin/env bash
# The real scenes draw views that are full of odd values, and neither crash nor hang.
# Usage: garbled.sh FOLDER_OF_PROGRAMS [SEED…]
garble=$(cd "$1/../tests" && pwd)/garble
seeds=("${@:2}")
((${#seeds[@]} > 0)) || seeds=(1 2)
source "$(dirname "$0")/common.sh"

start_display 320x180
for game in black-hole wave-defence near-miss; do
    for seed in "${seeds[@]}"; do
        "$garble" $game "$seed" odd.replay
        # The graphics driver leaks, and that is not ours to mend.
        ASAN_OPTIONS=detect_leaks=0 periapsis --replay odd.replay 2>client.log &
        client=$!
        eventually xdotool search --name '^Periapsis - replay$'
        sleep 2.5
        kill -TERM $client || true
        eventually has_ended $client
        wait $client || fail "$game with seed $seed gave $?"
    done
done
