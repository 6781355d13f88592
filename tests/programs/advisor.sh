#!/usr/bin/env bash
# The advisor against the stand-in service, over real sockets and TLS. Nothing here leaves loopback.
stand_in=$(cd "$1/../tests" && pwd)/advisor_stand_in
source "$(dirname "$0")/common.sh"

key=sk-test-4f9a1c77e2
# certify NAME HOST [FLAGS] makes NAME.pem, which holds a certificate and its key.
certify() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj "/CN=$2" \
        -addext "subjectAltName=DNS:$2" -keyout "$1.pem" -out "$1.pem" "${@:3}" 2>/dev/null
}
certify authority authority.test
certify good localhost -CA authority.pem
certify misnamed elsewhere.test -CA authority.pem
certify unsigned localhost
export SSL_CERT_FILE=$scratch/authority.pem

# start_service FOLDER [CERTIFICATE] points the programs that start next at a new stand-in.
start_service() {
    mkdir "$1"
    "$stand_in" "$1" $key "${@:2}" &
    eventually test -s "$1/port"
    TYPESAFE_BASE_URL=http${2:+s}://localhost:$(<"$1/port")
    export TYPESAFE_BASE_URL
}
ctl() { periapsis-ctl --admin "$admin" "$@" | tee -a shown.txt; }
check_fails() {
    exits 1 "$1" periapsis-ctl --admin "$admin" advisor check
    cat error.txt >>shown.txt
}
swarm() { periapsis-swarm --server "$server" --game black-hole --players 1 --set bots=advised --json "$@" 2>swarm.log; }

# With no key nothing connects, and advice is refused.
start_service service good.pem
start_server
exits 2 "The advisor is off" periapsis-ctl --admin "$admin" advisor check
! swarm --rooms 1 --seconds 1 >/dev/null || fail "a room was advised with no key"
grep -q "advisor" swarm.log || fail "the refusal does not name the advisor"
exits 2 "needs a key" periapsis-sim black-hole --seats level1,level1 --matches 1 --set bots=advised
[[ ! -e service/requests ]] || fail "something was sent with no key"
stop_server

export TYPESAFE_API_KEY=$key
TYPESAFE_BASE_URL=http://example.org exits 2 "only on loopback" periapsis-server --print-config
printf '\xef\xbb\xbf%s \r\n' $key >key.txt
exits 2 "only one" periapsis-server --advisor-key-file key.txt
periapsis-server --print-config >>shown.txt
TYPESAFE_API_KEY='' start_server --advisor-key-file key.txt

for _ in 1 2 3; do ctl advisor check --json | holds '.outcome == "answered" and .model == "jev-stand-in"'; done
jq --slurp . service/requests | holds 'map(.connection) == [1, 1, 1]'
# A connection that the service has closed is not used again.
for manner in close first echo; do
    echo $manner >service/manner
    sleep 0.2
    ctl advisor check >/dev/null
done

while read -r manner outcome words; do
    echo "$manner" >service/manner
    before=$(metric "advisor_questions_total{outcome=\"$outcome\"}")
    check_fails "$words"
    [[ $(metric "advisor_questions_total{outcome=\"$outcome\"}") == $((before + 1)) ]] || fail "$manner was not counted as $outcome"
done <<'CASES'
hang timeout not answering in time
drip timeout not answering in time
cut cut_off cut off
huge too_large too large
wordy too_large too large
noise malformed makes no sense
garbage malformed makes no sense
307 redirected has moved
unknown unknown_candidate not offered
overconfident bad_confidence outside 0 to 1
401 key_refused check the key
422 request_refused HTTP 422
429 rate_limited fewer requests
529 overloaded HTTP 529
CASES
jq --slurp . service/requests | holds 'length == 20'
echo large >service/manner
ctl advisor check >/dev/null || fail "a reply of 64 KiB"

# Twenty rooms share four places.
echo first 200 >service/manner
ctl advisor check >/dev/null
swarm --rooms 20 --seconds 12 | holds '.dropped == 0' &
is_advised() { (($(metric 'advisor_answers_total{verdict="accepted"}') >= 12)); }
eventually is_advised
ctl advisor --json | holds '(.answers | length) == 12 and .day_usd > 0'
ctl advisor >/dev/null
get /metrics >>shown.txt
cat state/periapsis-server/rooms/* >>shown.txt
wait $!
jq --slurp . service/requests | holds '(map(.in_flight) | max) == 4 and all(.[21:][]; .status == 200)'
stop_server
! grep -rqi $key shown.txt server.log state || fail "the key has leaked"

# The cap outlives kill -9 in the middle of a request, and a step of the date.
rm -r state/periapsis-server service/requests
echo hang >service/manner
start_server --advisor-hourly-usd 0.0003
ctl advisor check 2>/dev/null &
eventually test -s service/requests
kill -KILL "$server_pid"
wait "$server_pid" $! || true
echo first >service/manner
for step in +0 +3d; do
    LD_PRELOAD=$(faketime now printenv LD_PRELOAD) FAKETIME=$step FAKETIME_DONT_FAKE_MONOTONIC=1 start_server --advisor-hourly-usd 0.0003
    check_fails "budget for the hour"
    stop_server
done
echo 'version = ' >state/periapsis-server/advisor-ledger.toml
start_server
check_fails "record of spending"
stop_server
jq --slurp . service/requests | holds 'length == 1'
rm -r state/periapsis-server

# The simulator waits for each answer, and the answers decide its matches.
sim() { periapsis-sim black-hole --seats level2,level2 --matches 1 --set sudden_death=30 --set bots=advised --json; }
first=$(sim)
holds '.advisor.results.accepted > 0 and .advisor.cost_usd > 0' <<<"$first"
echo last >service/manner
sim | holds ".state_hash != $(jq .state_hash <<<"$first")"
echo 401 >service/manner
exits 1 "advice stopped at request 1" periapsis-sim black-hole --seats level2,level2 --matches 1 --set bots=advised

for certificate in misnamed unsigned; do
    start_service $certificate $certificate.pem
    start_server
    check_fails "certificate cannot be trusted"
    ctl advisor --json | holds '.day_usd == 0'
    [[ ! -e $certificate/requests ]] || fail "the key went to a $certificate service"
    stop_server
done
start_service proxy
proxy=$TYPESAFE_BASE_URL
start_service plain
http_proxy=$proxy all_proxy=$proxy no_proxy='' NO_PROXY='' start_server
ctl advisor check >/dev/null
[[ ! -e proxy/requests ]] || fail "the key went to a proxy"
# A request that dies on a reused connection is not sent, and paid for, again.
echo drop >plain/manner
check_fails "cut off"
jq --slurp . plain/requests | holds 'map(.connection) == [1, 1]'
stop_server
