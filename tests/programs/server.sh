#!/usr/bin/env bash
# periapsis-server as an operator meets it.
source "$(dirname "$0")/common.sh"

for program in periapsis periapsis-server periapsis-sim periapsis-swarm; do
    [[ $("$program" --help) == *Examples:* ]] || fail "$program has no examples"
    [[ $("$program" --version) == "$program "[0-9]* ]] || fail "$program has no version"
    exits 2 --help "$program" --no-such-flag
done

# A flag beats the environment, which beats the file.
printf 'max_players = 11\nmax_rooms = 11\nmax_spectators = 11\n' >settings.toml
PERIAPSIS_MAX_PLAYERS=22 PERIAPSIS_MAX_ROOMS=22 periapsis-server --config settings.toml --max-players 33 \
    --print-config >printed.toml
[[ $(grep -cE '^(max_players = 33|max_rooms = 22|max_spectators = 11) ' printed.toml) == 3 ]] || fail precedence
exits 2 'cannot read missing.toml' periapsis-server --config missing.toml
exits 2 'IPv4 only' periapsis-server --bind ::1

start_server
identity=$XDG_STATE_HOME/periapsis-server/identity.toml
[[ $(stat -c %a "$identity" "${identity%/*}/admin-token") == $'600\n600' ]] || fail "others can read a secret"
[[ $(get /healthz) == ok ]] || fail /healthz
get /lobbies | holds '. == []'
exits 1 "cannot listen on UDP $server" periapsis-server --bind "${server%:*}" --port "${server#*:}" --admin off
exits 1 "cannot listen on TCP $admin" periapsis-server --bind "${server%:*}" --port 0 --admin "$admin"

periapsis-swarm --server "$server" --game black-hole --rooms 3 --players 4 --seconds 1 --json 2>swarm.log |
    holds '.players == 12 and .refused + .dropped == 0 and .snapshots_per_player_s > 0'
grep -q 'match 1 started' server.log || fail "no match in the log"
exits 2 'Choose from: off, low' periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 1 \
    --seconds 1 --set meteors=lots

# SIGTERM tells the players, and is no failure.
periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 2 --seconds 600 >/dev/null 2>last.log &
eventually grep -q seated last.log
kill -TERM "$server_pid"
wait "$server_pid" || fail "the server gave $? on SIGTERM"
eventually grep -q 'shutting down' last.log

cp "$identity" first.toml
start_server --password secret
cmp "$identity" first.toml || fail "the identity changed"
[[ $(get /lobbies -o /dev/null -w '%{http_code}') == 401 ]] || fail "/lobbies is open"
get /lobbies -H "Authorization: Bearer $(<"${identity%/*}/admin-token")" | holds '. == []'

echo damaged >"$identity"
exits 1 'identity.toml is damaged' periapsis-server --bind 127.0.0.1 --port 0 --admin off
[[ $(<"$identity") == damaged ]] || fail "the damaged key was replaced"
