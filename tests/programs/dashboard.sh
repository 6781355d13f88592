#!/usr/bin/env bash
# The dashboard in a real Chromium, driven over WebDriver.
source "$(dirname "$0")/common.sh"

start_server --max-players 8

# Chromium keeps its profile and its sockets in these.
HOME=$scratch TMPDIR=$scratch chromedriver --port=0 >driver.log 2>&1 &
eventually grep -q 'successfully on port' driver.log
driver=http://127.0.0.1:$(sed -n 's/.*successfully on port \([0-9]*\).*/\1/p' driver.log)/session

# drive PATH JSON prints the value that the driver answers.
drive() {
    local answer
    answer=$(curl --silent --fail-with-body --noproxy '*' --max-time 60 --data "$2" "$driver$1") ||
        { echo "$1: ${answer:0:300}" >&2 && return 1; }
    jq -c .value <<<"$answer"
}

# Over a pipe, Chromium ends with its driver, however the test ends.
flags=(--headless --remote-debugging-pipe --disable-gpu --disable-dev-shm-usage --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --no-proxy-server
    '--window-size=1280,1200')
((EUID != 0)) || flags+=(--no-sandbox)
capabilities=$(jq -n --args '{capabilities: {alwaysMatch: {"goog:loggingPrefs": {browser: "SEVERE"},
    "goog:chromeOptions": {args: $ARGS.positional}}}}' -- "${flags[@]}")
driver+=/$(drive '' "$capabilities" | jq -r .sessionId) || fail "Chromium did not start"

# Chromium writes to the scratch folder as it quits, so it must go before the usual clean-up.
quit() { curl --silent --noproxy '*' --max-time 20 --request DELETE "$driver" >/dev/null || true; }
usual_trap=$(trap -p EXIT)
eval "${usual_trap/\'/\'quit; }"

visit() { drive /url "$(jq -n --arg url "$1" '{$url}')" >/dev/null; }
# page EXPRESSION [ARGUMENT…] prints what the expression is in the page.
page() { drive /execute/sync "$(jq -n --arg script "return $1" --args '{$script, args: $ARGS.positional}' -- "${@:2}")"; }
is_true() { [[ $(page "$@") == true ]]; }
# shows SELECTOR WORDS wants a visible element that holds the words.
shows() {
    eventually is_true '[...document.querySelectorAll(arguments[0])].some(
        (one) => one.checkVisibility() && one.textContent.includes(arguments[1]))' "$@"
}
# lists TABLE COUNT. A row that has gone stays, struck out, while the pointer is on its table.
lists() { eventually is_true "document.querySelectorAll('#$1 tbody tr:not(.gone)').length === $2"; }
element() { drive /element "$(jq -n --arg value "$1" '{using: "css selector", $value}')" | jq -r '.[]'; }
click() { drive "/element/$(element "$1")/click" '{}' >/dev/null || fail "cannot click $1"; }
type_in() { drive "/element/$(element "$1")/value" "$(jq -n --arg text "$2" '{$text}')" >/dev/null; }
confirm() {
    click "$1"
    click '#confirm-yes'
    shows '#message' "$2"
}
enter=$(jq -rn '"\ue007"')
report() { periapsis-ctl --admin "$admin" --json "$1"; }
play() { periapsis-swarm --server "$server" --game "$1" --rooms 1 --players 1 --seconds 600 --name "$2" >>swarm.log 2>&1 & }

# A link signs in once, and leaves the address bar.
visit "http://$admin/"
shows '#signed-out' 'periapsis-ctl dashboard'
link=$(report dashboard | jq -r .url)
visit "$link"
shows '#rooms' 'No rooms yet'
is_true 'location.hash === ""' || fail "the code is still in the address"
drive /refresh '{}' >/dev/null
shows '#state' Running
first_tab=$(curl --silent --noproxy '*' "$driver/window" | jq '{handle: .value}')
drive /window "$(drive /window/new '{"type": "tab"}')" >/dev/null
visit "$link"
shows '#signed-out' 'has been used'
drive /window "$first_tab" >/dev/null

# Names stay text, and each game gets its picture.
games=(black-hole wave-defence near-miss)
captions=(score robot ball)
names=('<script>x=1</script>' '<svg onload=x=1>' "\"'><b>&amp;שלום")
for index in 0 1 2; do play "${games[index]}" "${names[index]}"; done
lists rooms 3
lists players 3
codes=()
for index in 0 1 2; do
    shows '#players td' "${names[index]}"
    shows '#rooms td' "${names[index]}"
    codes+=("$(report rooms | jq -r --arg game "${games[index]}" '.[] | select(.game == $game).code')")
    click "#rooms [aria-label='Watch room ${codes[index]}']"
    shows '#caption' "${captions[index]}"
    is_true '(({width, height}) => new Set(new Uint32Array(document.querySelector("canvas").getContext("2d")
        .getImageData(0, 0, width, height).data.buffer)).size > 20)(document.querySelector("canvas"))' ||
        fail "the picture of ${games[index]} is blank"
done

# Cancelling does nothing.
click '#drain'
click '#confirm-no'
report status | holds '.draining == false'

type_in '#say-text' "<b>Back soon</b>$enter"
shows '#message' '<b>Back soon</b>'
grep -q 'Announced "<b>Back soon</b>"' server.log || fail "no announcement in the log"

type_in '#ban-address' "203.0.113.7$enter"
click '#confirm-yes'
shows '#bans td' 203.0.113.7
confirm '#bans td button' 'Lifted the ban'
report bans | holds '. == []'

type_in '#ban-address' "999.0.0.1$enter"
click '#confirm-yes'
shows '#message[data-tone=danger]' 'not an IPv4 address'

# A refresh leaves the focus and a selection alone.
page '(document.querySelector("#players td button").focus(), window.focused = document.activeElement,
    getSelection().selectAllChildren(document.querySelector("#players bdi")), window.selected = String(getSelection()))' >/dev/null
play wave-defence Latecomer
lists players 4
is_true 'document.activeElement === focused && selected !== "" && String(getSelection()) === selected' ||
    fail "a refresh took the focus or the selection"

type_in '#players-filter' ONLOAD
lists players 1
confirm '#players [aria-label^=Kick]' "${names[1]}"
lists players 0
report players | holds "length == 3 and all(.room != \"${codes[1]}\")"

confirm '#close' "Closed room ${codes[2]}"
shows '#no-picture' 'has closed'
report rooms | holds "all(.code != \"${codes[2]}\")"

# The Content-Security-Policy would stop a script anyway, so look for the elements as well.
is_true 'window.x === undefined && !document.querySelector("body script, [onload], td b, dialog b, #message *")' ||
    fail "a name became markup"
drive /se/log '{"type": "browser"}' | holds 'map(select(.source != "network")) == []'

confirm '#drain' Draining
shows '#banner' 'is draining'
kill -TERM "$server_pid"
shows '#banner' 'cannot be reached'
