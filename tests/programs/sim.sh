#!/usr/bin/env bash
# periapsis-sim's report and its errors.
source "$(dirname "$0")/common.sh"

arena() { periapsis-sim black-hole --seats level3,level1 --matches 5 --json "$@"; }

arena | holds '.matches == 5 and (.wins | add) == 5 and .rounds >= 15 and (.pulses | length) == 2'
[[ $(arena --seed 7 | jq .state_hash) == $(arena --seed 7 | jq .state_hash) ]] || fail "a seed does not repeat"
[[ $(arena --seed 7 | jq .state_hash) != $(arena --seed 8 | jq .state_hash) ]] || fail "the seed is ignored"
printf '[black_hole]\nwins = 1\n' >dials.toml
arena --config dials.toml | holds '.rounds < 8'

exits 2 'Choose from: level1' periapsis-sim black-hole --seats level1,level9 --matches 1
exits 2 'takes 2 to 4 seats' periapsis-sim black-hole --seats level1 --matches 1
exits 2 'no game "chess"' periapsis-sim chess --seats level1 --matches 1

# The number of threads changes nothing but the time.
for game in 'black-hole --seats level2,shark' 'wave-defence --seats pilot --set robots=tactical' 'near-miss --seats reading,reading'; do
    read -ra words <<<"$game"
    with_threads() { periapsis-sim "${words[@]}" --matches 7 --threads "$1" --json | jq 'del(.us_per_tick)'; }
    with_threads 3 | holds ". == $(with_threads 1)"
done
