#!/usr/bin/env bash
# The seam under ENet holds whichever way libenet was linked, and a program stops if it does not.
tests=$(cd "$1/../tests" && pwd)
source "$(dirname "$0")/common.sh"

# Debian leaves libenet's calls to its own functions open to replacement, and Ubuntu binds them inside it. Adding a
# DT_SYMBOLIC entry (tag 16) over the end marker of a copy's dynamic section does the latter; spare markers follow.
library=$(ldd "$(command -v periapsis-server)" | awk '/libenet/ { print $3 }')
mkdir bound
copy=bound/${library##*/}
cp -L "$library" "$copy"
read -r offset entries < <(readelf --dynamic "$copy" | awk '/^Dynamic section/ { print $5, $7 }')
printf '\x10' | dd of="$copy" bs=1 seek=$((offset + (entries - 1) * $(getconf LONG_BIT) / 4)) conv=notrunc status=none
readelf --dynamic "$copy" | grep SYMBOLIC >/dev/null || fail "the copy is not bound"

for folder in "${library%/*}" "$scratch/bound"; do
    export LD_PRELOAD=$folder/${library##*/}
    # The fake network and clock, and then the swarm's delay, which alone makes a round trip of 200 ms.
    "$tests/simulation" 1 1 >simulation.log || fail "the simulation fails with $LD_PRELOAD"
    start_server --state-dir off
    grep -qF "$(realpath "$LD_PRELOAD")" "/proc/$server_pid/maps" || fail "$LD_PRELOAD is not loaded"
    periapsis-swarm --server "$server" --game near-miss --rooms 1 --players 2 --warmup 4 --seconds 2 --delay 100 --json 2>swarm.log |
        holds '.dropped == 0 and .input_to_view_ms.p50 >= 200'
    stop_server
    unset LD_PRELOAD
done

# This stands for an ENet that reaches the system in a way that the seam does not catch.
echo 'int enet_host_service(void) { return 0; }' | cc -shared -fPIC -x c - -o bypass.so
bypassed=(exits 1 'cannot redirect ENet' env LD_PRELOAD="$scratch/bypass.so")
"${bypassed[@]}" periapsis-server --bind 127.0.0.1 --port 0 --admin off
"${bypassed[@]}" periapsis-swarm --server "$server" --game near-miss --rooms 1 --players 1 --seconds 1
"${bypassed[@]}" periapsis --practice near-miss
