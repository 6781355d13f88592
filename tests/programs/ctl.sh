#!/usr/bin/env bash
# periapsis-ctl on a server with players, through restarts, a failing disk and a drain.
source "$(dirname "$0")/common.sh"

start_server --max-players 100
export PERIAPSIS_ADMIN=$admin
rooms=$XDG_STATE_HOME/periapsis-server/rooms
reports() { [[ $(periapsis-ctl "$1" --json | jq "$2") == true ]]; }
are_saved() { [[ $(find "$rooms" -name '*.room' | wc -l) == 3 ]]; }
codes() { periapsis-ctl rooms --json | jq -c 'map([.code, .game])'; }

[[ $(periapsis-ctl health) == ok ]] || fail health
[[ $(periapsis-ctl rooms) == 'There are no rooms.' ]] || fail rooms
exits 2 'Choose from: status' periapsis-ctl frobnicate
exits 2 'kick takes one ID' periapsis-ctl kick
exits 1 'no room "0000"' periapsis-ctl close 0000
exits 1 'cannot read nowhere/admin-token' periapsis-ctl status --state-dir nowhere
mkdir other && echo 0123456789abcdef >other/admin-token
exits 1 "not this server's" periapsis-ctl status --state-dir other

periapsis-swarm --server "$server" --game mixed --rooms 3 --players 2 --seconds 600 --name $'<b>\e[2J' --json \
    >swarm.json 2>swarm.log &
swarm=$!
eventually reports rooms 'map(select(.phase != "lobby" and .humans == 2)) | length == 3'
periapsis-ctl players >players.txt
[[ $(grep -c '<b>\[2J' players.txt) == 6 && $(<players.txt) != *$'\e'* ]] || fail "$(<players.txt)"
[[ $(periapsis-ctl status) == *'6 playing'* ]] || fail status
[[ $(periapsis-ctl say two words) == 'Announced "two words".' ]] || fail say
exits 2 'too long' periapsis-ctl say "$(printf '%5000s' x)"
periapsis-ctl ban 203.0.113.9 >/dev/null
before=$(codes)

for signal in KILL TERM; do
    eventually are_saved
    kill -$signal "$server_pid"
    wait "$server_pid" 2>/dev/null || [[ $signal == KILL ]] || fail "the server failed on SIGTERM"
    exits 1 "no server answers on TCP $admin" periapsis-ctl health
    echo junk >"$rooms/$signal.room"
    start_again server.log
    eventually reports status '.humans == 6'
    [[ $(codes) == "$before" ]] || fail "the rooms changed"
    [[ $(grep -c 'cannot be resumed' server.log) == 1 && -f $rooms/$signal.damaged ]] || fail "junk was not set aside"
done
reports bans '.[0].id == "203.0.113.9"' || fail "the ban was lost"
periapsis-ctl unban 203.0.113.9 >/dev/null

# As on a full disk, no file can grow. That goes for the log too.
prlimit --pid "$server_pid" --fsize=0:
periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 2 --seconds 1 --json 2>second.log |
    holds '.snapshots_per_player_s > 0'
has_failed_to_save() { (($(metric checkpoint_failures_total) > 0)); }
eventually has_failed_to_save
exits 1 'only until a restart' periapsis-ctl ban 203.0.113.9
is_failing() { [[ $(periapsis-ctl status) == *'NOT SAVING'* && $(metric storage_failing) == 1 ]]; }
eventually is_failing
prlimit --pid "$server_pid" --fsize=unlimited:
eventually reports status '.storage_trouble == ""'
eventually grep -q 203.0.113.9 "$rooms/../bans.toml"

kill -INT $swarm
wait $swarm || true
holds '.dropped == 0 and .resumed == 12' <swarm.json
periapsis-ctl drain >/dev/null
wait "$server_pid" || fail "a drained server gave $?"
[[ -z $(find "$rooms" -name '*.room') ]] || fail "a checkpoint outlived its room"
