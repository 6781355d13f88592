# What the dashboard's tests share: a real Chromium, driven over WebDriver.
# shellcheck shell=bash

# Ubuntu's chromedriver is only a script that starts a snap. ctest reports the exit code 77 as a skip.
if ! command -v chromedriver >/dev/null || [[ $(head -c 1000 "$(command -v chromedriver)" | tr -d '\0') == '#!'*/snap/* ]]; then
    echo "Skipped: this needs Chromium and its driver, from the browser group of deploy/packages."
    exit 77
fi
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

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
before_clean_up() {
    local usual_trap
    usual_trap=$(trap -p EXIT)
    eval "${usual_trap/\'/\'$1; }"
}
before_clean_up quit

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
# submit FIELD TEXT replaces the field's text, as pasting does, and presses Enter.
submit() {
    drive "/element/$(element "$1")/clear" '{}' >/dev/null
    click "$1"
    devtools Input.insertText "$(jq -n --arg text "$2" '{$text}')"
    type_in "$1" "$(jq -rn '"\ue007"')"
}
devtools() { drive /goog/cdp/execute "{\"cmd\": \"$1\", \"params\": $2}" >/dev/null; }
# resize WIDTH HEIGHT. A window with a short side is a phone's, and is touched.
resize() {
    local is_phone=false
    (($1 > 500 && $2 > 500)) || is_phone=true
    devtools Emulation.setDeviceMetricsOverride "{\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false}"
    devtools Emulation.setTouchEmulationEnabled "{\"enabled\": $is_phone}"
}
# intercept FUNCTION puts (url, send) => response in the way of the page's requests. send(url) makes the real one.
intercept() {
    page "void (window.realFetch ??= fetch.bind(window),
        window.fetch = (url, request) => ($1)(url, (sent) => realFetch(sent, request)))" >/dev/null
}
# Nothing may be cut off or stick out of its card, and no column that wraps may be squeezed to a few letters.
is_readable_at_every_width() {
    local width faults
    for width in 320 360 390 480 600 680 681 700 740 768 820 900 1080 1081 1100 1220 1280 1400; do
        resize $width 900
        faults=$(page '[...document.querySelectorAll("html, #top, .card, .card > header > *, dd, td, .legend, #caption")]
            .filter((one) => one.checkVisibility() && one.tagName !== "INPUT")
            .filter((one) => one.scrollWidth > one.clientWidth + 1 || (one.matches(".name, .game") && one.clientWidth < 100 && one.clientHeight > 50))
            .map((one) => [one.tagName, one.id || one.className, one.innerText.slice(0, 30)].join(" "))')
        [[ $faults == '[]' ]] || fail "at $width px: $faults"
    done
}
has_no_script_errors() { drive /se/log '{"type": "browser"}' | holds 'map(select(.source != "network")) == []'; }

report() { periapsis-ctl --admin "$admin" --json "$1"; }
freeze_server() {
    # It cannot take the clean-up's SIGTERM until it runs again.
    before_clean_up "kill -CONT $server_pid 2>/dev/null || true"
    kill -STOP "$server_pid"
}
sign_in() {
    visit "$(report dashboard | jq -r .url)"
    shows '#state' Running
}
# play GAME NAME [PLAYERS [FLAGS]] fills a room. Its players send no device id.
play() {
    periapsis-swarm --server "$server" --game "$1" --name "$2" --rooms 1 --players "${3:-1}" --seconds 600 "${@:4}" >>swarm.log 2>&1 &
}
