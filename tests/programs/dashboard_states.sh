#!/usr/bin/env bash
# What the dashboard's badge and banner say of a server that drains, cannot save, or is overloaded.
source "$(dirname "$0")/browser.sh"

has_stopped() {
    wait "$server_pid" || fail "a drained server gave $?"
    shows '#state' Stopped
    page 'states' | holds 'index("Unreachable") == null'
}
record_states() {
    page '(window.states = [], new MutationObserver(([{target}]) => states.push(target.textContent))
        .observe(document.querySelector("#state"), {childList: true}))' >/dev/null
}

# An idle server, over a link with 120 ms of delay each way.
drive /chromium/network_conditions '{"network_conditions": {"latency": 240, "throughput": 1000000}}' >/dev/null
start_server
sign_in
record_states
confirm '#drain' Draining
has_stopped

# At worst the server exits before the page has had one status that tells of the drain.
start_server
sign_in
record_states
intercept 'async (url, send) => {
    if (url === "api/status") await (window.held ??= new Promise((resolve) => (window.release = resolve)));
    return send(url);
}'
eventually is_true 'window.held !== undefined'
confirm '#drain' Draining
eventually has_ended "$server_pid"
page 'release()' >/dev/null
has_stopped

drive /chromium/network_conditions '{"network_conditions": {"latency": 0, "throughput": 100000000}}' >/dev/null

# A match in play makes the drain slow.
printf '[black_hole]\nwins = 9\n' >long.toml
start_server --drain-s 600 --config long.toml
play black-hole Ada 2
sign_in
shows '#rooms td' Playing

# As on a full disk, no file can grow.
prlimit --pid "$server_pid" --fsize=0:
submit '#ban-address' 203.0.113.7
click '#confirm-yes'
shows '#message[data-tone=danger]' 'only until a restart'
shows '#state[data-tone=danger]' 'Not saving'
shows '#banner' 'File too large'

confirm '#drain' Draining
shows '#state[data-tone=danger]' 'Not saving · Draining'
shows '#banner' 'a restart now would lose'
shows '#banner' 'is draining'
shows '#banner [role=timer]' 'At most'
left_s='((parts) => 60 * parts[1] + Number(parts[2]))(/([0-9]+) min ([0-9]+) s/.exec(document.querySelector("[role=timer]").textContent))'
first_left_s=$(page "$left_s")
holds ". >= $(report status | jq '.drain_left_s - 1') and . <= 600" <<<"$first_left_s"
eventually is_true "$left_s < $first_left_s"

# A real overload would starve the tests that run beside this one.
intercept 'async (url, send) => url === "api/status" ? Response.json({...await (await send(url)).json(), overloaded: true}) : send(url)'
shows '#state' 'Not saving · Draining · Overloaded'
shows '#banner' 'holds new matches back'
intercept '(url, send) => send(url)'

prlimit --pid "$server_pid" --fsize=unlimited:
shows '#state[data-tone=warning]' Draining
is_true '!document.querySelector("#banner").textContent.includes("cannot save")' || fail "the banner outlived the trouble"

# A server that hangs in mid-drain has not stopped.
freeze_server
shows '#state' Unreachable
kill -CONT "$server_pid"
shows '#state' Draining

record_states
confirm '#close' 'Closed room'
has_stopped
has_no_script_errors
