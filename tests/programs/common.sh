# What the tests of whole programs share. Each is run as: NAME.sh FOLDER_OF_PROGRAMS
# shellcheck shell=bash
set -euo pipefail

PATH=$(cd "$1" && pwd):$PATH
scratch=$(mktemp -d)
cd "$scratch"
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data
unset "${!PERIAPSIS_@}" "${!TYPESAFE_@}"
trap 'jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    tail -n 20 ./*.log >&2 || true
    exit 1
}

# eventually COMMAND… tries until it succeeds. The limit only keeps a failure from hanging.
eventually() {
    local deadline=$((SECONDS + 90))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.05
    done
}

# exits CODE WORDS COMMAND… wants that exit code, and one line on stderr that holds the words.
exits() {
    local wanted=$1 words=$2 code=0
    shift 2
    timeout 60 "$@" >out.txt 2>error.txt || code=$?
    [[ $code == "$wanted" && $(wc -l <error.txt) == 1 && $(<error.txt) == *"$words"* ]] ||
        fail "$* gave $code and: $(<error.txt)"
}

# holds FILTER checks the JSON on stdin.
holds() {
    local json
    json=$(cat)
    [[ -n $json && $(jq "$1" <<<"$json") == true ]] || fail "$1 does not hold for: $json"
}

# start_server [FLAGS] sets `server` to its address, `admin` to its admin port's, and `server_pid`.
start_server() {
    # An address of its own on loopback, so that no other server's ports are in the way.
    local host=127.$((RANDOM % 200 + 20)).$((RANDOM % 250)).$((RANDOM % 250 + 1))
    admin=$host:19777
    rm -f server.log
    periapsis-server --bind "$host" --port "${PERIAPSIS_PORT:-0}" --admin "$admin" "$@" >server.log 2>&1 &
    server_pid=$!
    eventually grep -q 'listening on UDP' server.log
    server=$(sed -n 's/.*listening on UDP \([0-9.:]*\).*/\1/p' server.log)
    export server admin server_pid
}

# start_again LOG starts another server at the same addresses.
start_again() {
    periapsis-server --bind "${server%:*}" --port "${server#*:}" --admin "$admin" >"$1" 2>&1 &
    server_pid=$!
}

stop_server() {
    kill -TERM "$server_pid"
    wait "$server_pid" || fail "the server gave $? on SIGTERM"
}

# start_display WIDTHxHEIGHT gives the game a screen of its own, and no loudspeaker.
start_display() {
    Xvfb -displayfd 3 -screen 0 "$1x24" -noreset 3>display.txt 2>display.log &
    eventually test -s display.txt
    DISPLAY=:$(<display.txt)
    export DISPLAY ALSOFT_DRIVERS=null
}

# Not $(<FILE), which ends the script if the process goes just before the read.
has_ended() { [[ ! -e /proc/$1 ]] || grep -qs ') Z ' "/proc/$1/stat"; }
ms_since() { echo $(((${EPOCHREALTIME/./} - ${1/./}) / 1000)); }
get() { curl --silent --noproxy '*' "${@:2}" "http://$admin$1"; }
# metric START sums the series that start so, after "periapsis_".
metric() { get /metrics --max-time 10 | awk -v start="periapsis_$1" 'index($1, start) == 1 { sum += $2 } END { printf "%.12g", sum }'; }
