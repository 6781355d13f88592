#!/usr/bin/env bash
# The real window, on a display of its own. Its title says which screen it shows.
source "$(dirname "$0")/common.sh"

exits 1 'DISPLAY is not set' env -u DISPLAY periapsis
exits 2 'IPv4 only' periapsis --server '[::1]:7777'
exits 2 'an invite looks like' periapsis nonsense

start_display 800x450
# With no audio device, if the machine has none.
unset ALSOFT_DRIVERS

shows() { eventually xdotool search --name "^Periapsis - $1\$"; }

# Practice ignores the environment's server settings, and its server dies with the client.
PERIAPSIS_PORT=nonsense periapsis --practice black-hole 2>client.log &
client=$!
shows 'practice - playing'
read -r practice_server <"/proc/$client/task/$client/children" || true
[[ $(<"/proc/$practice_server/comm") == periapsis-pract* ]] || fail "practice has no server"
kill -KILL "$client"
eventually has_ended "$practice_server"

# A friend with only an invite lands in the room, and is back in it after a crash.
start_server --max-players 8
XDG_CONFIG_HOME=$scratch/ada XDG_STATE_HOME=$scratch/ada periapsis --server "$server" --name Ada \
    --quick black-hole 2>client.log &
ada=$!
shows 'room .* - playing'
code=$(get /lobbies | jq -r '.[0].code')
periapsis "periapsis://$server/${code,,}" --name Bo 2>client.log &
client=$!
eventually grep -q "room $code black-hole: \"Bo\" joined" server.log
eventually compgen -G "$XDG_STATE_HOME/periapsis/seats/*.toml"
kill -KILL "$client"
wait "$client" || true
has_humans() { [[ $(get /lobbies | jq '.[0].humans') == "$1" ]]; }
eventually has_humans 1
periapsis 2>client.log &
client=$!
eventually has_humans 2
[[ $(grep -c joined server.log) == 2 ]] || fail "the restarted client came as a stranger"

# The seat is also kept through a change of the server's identity, once the player has trusted it.
kill -KILL "$ada" "$client"
wait "$ada" "$client" || true
stop_server
rm "$XDG_STATE_HOME/periapsis-server/identity.toml"
periapsis-server --new-identity >/dev/null
start_again server.log
eventually get /healthz
periapsis 2>client.log &
client=$!
is_back() {
    xdotool search --name 'has changed' windowmove 0 0 mousemove 515 280 sleep 0.2 click 1 sleep 0.3 || true
    xdotool search --name "room $code"
}
eventually is_back

kill -TERM "$client"
eventually grep -q '"Bo" left' server.log
wait "$client"

# Auto-fire stays on through a restart of the server.
periapsis --server "$server" --quick wave-defence 2>client.log &
shows 'room .* - playing'
code=$(get /lobbies | jq -r '.[] | select(.game == "wave-defence").code')
token=$(<"$XDG_STATE_HOME/periapsis-server/admin-token")
sees() { get "/api/picture/$code" --header "Authorization: Bearer $token" | jq --exit-status "$1"; }
fires() { sees ".tables.bullets | any(.seat == 0 and .since > $1)"; }
eventually sees '.tables.robots[0]'
eventually xdotool search --name "room $code" windowfocus --sync
xdotool key t
eventually fires 0
stop_server
start_again server.log
# Until the player is back, a bot may fire for them.
eventually sees '.tables.seats[0].bot == 0'
eventually fires "$(sees .tick)"
