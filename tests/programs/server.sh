#!/usr/bin/env bash
# periapsis-server as an operator meets it.
source "$(dirname "$0")/common.sh"

for program in periapsis periapsis-ctl periapsis-server periapsis-sim periapsis-swarm; do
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
exits 1 "cannot listen on UDP $server" periapsis-server --bind "${server%:*}" --port "${server#*:}" --admin off \
    --state-dir other
exits 1 "cannot listen on TCP $admin" periapsis-server --bind "${server%:*}" --port 0 --admin "$admin" --state-dir other
exits 1 'another server is using' periapsis-server --bind 127.0.0.1 --port 0 --admin off

periapsis-swarm --server "$server" --game black-hole --rooms 3 --players 4 --seconds 1 --json 2>swarm.log |
    holds '.players == 12 and .refused + .dropped == 0 and .snapshots_per_player_s > 0'
grep -q 'match 1 started' server.log || fail "no match in the log"
exits 2 'Choose from: off, low' periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 1 \
    --seconds 1 --set meteors=lots

stop_server

cp "$identity" first.toml
chmod 644 "$identity"
start_server --password secret
[[ $(stat -c %a "$identity") == 600 ]] || fail "others can still read the key"
cmp "$identity" first.toml || fail "the identity changed"
[[ $(get /lobbies -o /dev/null -w '%{http_code}') == 401 ]] || fail "/lobbies is open"
get /lobbies -H "Authorization: Bearer $(<"${identity%/*}/admin-token")" | holds '. == []'

stop_server
grep -qiE "secret|$(<"${identity%/*}/admin-token")" server.log && fail "a secret is in the log"

for file in admin-token bans.toml; do
    mkdir "damaged-$file"
    echo 'not this' >"damaged-$file/$file"
    exits 1 "$file" periapsis-server --bind 127.0.0.1 --port 0 --admin off --state-dir "damaged-$file"
done
echo damaged >"$identity"
exits 1 'identity.toml is damaged' periapsis-server --bind 127.0.0.1 --port 0 --admin off
[[ $(<"$identity") == damaged ]] || fail "the damaged key was replaced"
rm "$identity"

exits 1 'identity.toml is missing' periapsis-server --bind 127.0.0.1 --port 0 --admin off
[[ $(periapsis-server --new-identity) == 'identity: '* ]] || fail --new-identity
exits 2 'never replaced' periapsis-server --new-identity

# A folder that cannot be written stops the server, unless it is told to keep nothing.
touch blocker
exits 1 'cannot write blocker/state' periapsis-server --bind 127.0.0.1 --port 0 --admin off \
    --state-dir blocker/state
mkdir half && touch half/rooms
exits 1 'cannot write half/rooms' periapsis-server --bind 127.0.0.1 --port 0 --admin off --state-dir half
XDG_STATE_HOME=$scratch/blocker exits 1 '"off" to keep nothing' periapsis-server --bind 127.0.0.1 --port 0 --admin off
XDG_STATE_HOME=$scratch/blocker start_server --state-dir off
eventually grep -q 'nothing outlives this run' server.log
stop_server
[[ ! -e off ]] || fail "a folder is named off"

# A sound file that the user may not read stops the server, which names the owner and advises no deleting.
as_user=()
((EUID != 0)) || as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
chmod 755 "$scratch"
cp "$(command -v periapsis-server)" server-copy
for file in bans.toml identity.toml admin-token rooms/AAAA.room; do
    rm -rf locked && cp -r "${identity%/*}" locked
    [[ -e locked/$file ]] || echo 'version = 1' >"locked/$file"
    ((EUID != 0)) || { chown -R nobody locked && chown root "locked/$file"; }
    chmod 0 "locked/$file"
    exits 1 "locked/$file belongs to $(id -un)" "${as_user[@]}" ./server-copy --bind 127.0.0.1 --port 0 --admin off \
        --state-dir locked
    [[ -e locked/$file && $(<error.txt) == *'run: '* ]] || fail "no fix for $file"
    ! grep -qi delet error.txt || fail "$(<error.txt)"
done

# Bound to every address, it answers each player from the one that they asked.
periapsis-server --port 0 --admin off --state-dir off >everywhere.log 2>&1 &
eventually grep -q 'listening on UDP' everywhere.log
port=$(sed -n 's/.*listening on UDP [0-9.]*:\([0-9]*\).*/\1/p' everywhere.log)
swarms=()
for host in 127.0.0.2 127.0.0.1 127.0.0.3; do
    periapsis-swarm --server "$host:$port" --game black-hole --rooms 1 --players 2 --seconds 2 --json >"$host.json" \
        2>"$host.log" &
    swarms+=($!)
done
wait "${swarms[@]}"
cat 127.0.0.?.json | jq --slurp . | holds 'length == 3 and all(.players == 2 and .snapshots_per_player_s > 0)'

PERIAPSIS_PASSWORD='"x"' start_server --log-format JSON
stop_server
jq --slurp . server.log | holds 'any(.level == "warn" and (.message | test("has quotes around it")))'

# With its stdout blocked, it plays on and still stops when told.
mkfifo blocked
exec 4<>blocked
dd if=/dev/zero of=blocked oflag=nonblock bs=4096 2>/dev/null || true
start_again blocked
eventually get /healthz --fail
periapsis-swarm --server "$server" --game black-hole --rooms 2 --players 2 --seconds 1 --json 2>swarm.log |
    holds '.players == 4 and .snapshots_per_player_s > 0'

# A swarm whose server goes does not report success.
periapsis-swarm --server "$server" --game black-hole --rooms 1 --players 2 --seconds 6 >/dev/null 2>gone.log &
swarm=$!
eventually grep -q seated gone.log
stop_server
! wait $swarm || fail "the swarm did not miss its server"
grep -q 'stopped answering' gone.log || fail "the swarm did not say why"
