#!/usr/bin/env bash
# A slip in the settings never leaves the server open, or loses what it keeps.
source "$(dirname "$0")/common.sh"

# refuses WORDS [VARIABLE=VALUE]… -- [FLAG]… wants the same error from a start as from --print-config.
refuses() {
    local words=$1 variables=()
    shift
    while [[ $1 != -- ]]; do variables+=("$1") && shift; done
    shift
    exits 2 "$words" env "${variables[@]}" periapsis-server --port 0 --admin off "$@"
    exits 2 "$words" env "${variables[@]}" periapsis-server --print-config "$@"
}
# setting KEY [FLAG]… prints its value.
setting() { periapsis-server --print-config "${@:2}" | sed -n "s/^$1 = \(.*\)  # .*/\1/p"; }

for name in PERIAPSIS_PASWORD PERIAPSIS_PASS_WORD PERIAPSYS_PASSWORD PERIAPSIS-PASSWORD periapsis_pasword; do
    refuses 'the nearest is PERIAPSIS_PASSWORD' "$name=x" --
done
for name in PASSWORD CONFIG STATE_DIR BIND IDENTITY_FILE; do
    refuses "PERIAPSIS_$name is empty" "PERIAPSIS_$name=" --
done
refuses '--password is empty' -- --password ''
refuses 'the nearest is PERIAPSIS_PASSWORD' PERIAPSIS_PASS=x --
refuses '--password has no value' -- --password --log-format=json
[[ $(setting password --password=--x) != '""' ]] || fail "a value that starts with dashes"
refuses 'is blank' 'PERIAPSIS_PASSWORD= ' --
refuses 'set twice' PERIAPSIS_PASSWORD=a periapsis_password=b --
[[ $(periapsis_max_rooms=7 setting max_rooms) == 7 ]] || fail "a variable in lower case"
[[ $(PERIAPSIS_PUBLIC_ADDRESS='' PERIAPSIS_MAX_ROOMS='' setting max_rooms) == 1024 ]] || fail "a harmless empty variable"
[[ $(PERIAPSIS_PORT=udp://10.0.0.1:7777 PERIAPSIS_PORT_7777_UDP_ADDR=10.0.0.1 PERIAPSIS_SERVICE_HOST=10.0.0.1 \
    PERIAPSIS_GATEWAY_PORT=tcp://10.0.0.1:80 PERIAPSIS_GATEWAY_SERVICE_PORT=80 setting port) == 7777 ]] ||
    fail "Kubernetes's variables"

# A printed config is no way to lose the password.
periapsis-server --password sesame --print-config >printed.toml
grep -q sesame printed.toml && fail "the password was printed"
refuses 'left the password out' -- --config printed.toml
sed 's/^password = .*/password = "sesame"/' printed.toml >whole.toml
start_server --config whole.toml
eventually grep -q 'with the password' server.log
stop_server
PERIAPSIS_PASSWORD=sesame periapsis-server --config printed.toml --print-config >/dev/null
: >emptied.toml
refuses 'emptied.toml is empty' -- --config emptied.toml

PERIAPSIS_PASSWORD=other start_server --config whole.toml
eventually grep -q 'warn.*the password from PERIAPSIS_PASSWORD is in force, and hides a different one from whole.toml:' server.log
stop_server
grep -qE 'sesame|other' server.log && fail "a password is in the log"

# A path in the file means the same from any working folder.
mkdir etc elsewhere home
echo 'state_dir = "kept"' >etc/relative.toml
echo 'state_dir = "~/peri"' >etc/home.toml
[[ $(cd elsewhere && setting state_dir --config ../etc/relative.toml) == "\"$scratch/etc/kept\"" ]] || fail relative
HOME=$scratch/home start_server --config etc/home.toml
stop_server
[[ -f home/peri/identity.toml && ! -e '~' ]] || fail "the home folder"
# State that an earlier release kept by the working folder is not left behind.
cp -r home/peri kept
refuses "this server's state is in $scratch/kept" -- --config etc/relative.toml

[[ $(setting admin --admin false) == '"off"' && $(setting admin --admin http://127.0.0.1:9777/) == '"127.0.0.1:9777"' ]] ||
    fail --admin
