#!/usr/bin/env bash
# The real scenes draw the replays that releases wrote, which lack whatever has been added to the games since.
released=$(cd "$(dirname "$0")/../released" && pwd)
source "$(dirname "$0")/common.sh"

start_display 320x180
for replay in "$released"/*/replays/*.replay; do
    cp "$replay" old.replay
    periapsis --replay old.replay 2>client.log &
    client=$!
    eventually xdotool search --name '^Periapsis - replay$'
    sleep 1
    xdotool search --name '^Periapsis - replay$' >/dev/null || fail "$replay stopped playing"
    kill -TERM $client
    wait $client || fail "$replay gave $?"
done
