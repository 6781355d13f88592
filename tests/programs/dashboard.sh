#!/usr/bin/env bash
# The dashboard's main path: signing in, the lists, the pictures, each command, and signing out.
source "$(dirname "$0")/browser.sh"

start_server --max-players 8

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

submit '#say-text' '<b>Back soon</b>'
shows '#message' '<b>Back soon</b>'
is_true '!document.querySelector("#message b")' || fail "an announcement became markup"
grep -q 'Announced "<b>Back soon</b>"' server.log || fail "no announcement in the log"

submit '#ban-address' 203.0.113.7
click '#confirm-yes'
shows '#bans td' 203.0.113.7
confirm '#bans td button' 'Lifted the ban'
report bans | holds '. == []'

submit '#ban-address' 999.0.0.1
click '#confirm-yes'
shows '#message[data-tone=danger]' 'not an IPv4 address'

# A refresh leaves the focus and a selection alone.
page '(document.querySelector("#players td.room button").focus(), window.focused = document.activeElement,
    getSelection().selectAllChildren(document.querySelector("#players bdi")), window.selected = String(getSelection()))' >/dev/null
play wave-defence Latecomer
lists players 4
is_true 'document.activeElement === focused && selected !== "" && String(getSelection()) === selected' ||
    fail "a refresh took the focus or the selection"

submit '#players-filter' "$(jq -rn '"\u200bONLOAD\u00a0"')"
lists players 1
confirm '#players [aria-label^=Kick]' "${names[1]}"
lists players 0
report players | holds "length == 3 and all(.room != \"${codes[1]}\")"

confirm '#close' "Closed room ${codes[2]}"
shows '#no-picture' 'has closed'
report rooms | holds "all(.code != \"${codes[2]}\")"

# The Content-Security-Policy would stop a script anyway, so look for the elements as well.
is_true 'window.x === undefined && !document.querySelector("body script, [onload], td b, dialog b, #message svg")' ||
    fail "a name became markup"
has_no_script_errors

# Signing out ends the session in the server, and not only in the tab.
session=$(page 'sessionStorage.getItem("periapsis-token")' | jq -r .)
answer_to_session() { get /api/status --header "Authorization: Bearer $session" --output /dev/null --write-out '%{http_code}'; }
[[ $(answer_to_session) == 200 ]] || fail "the page's session does not work"
click '#sign-out'
shows '#signed-out' 'You are signed out'
[[ $(answer_to_session) == 401 ]] || fail "the session outlived signing out"

# With no drain, a server that goes is not taken to have stopped on purpose.
sign_in
stop_server
shows '#state' Unreachable
shows '#banner' 'SSH tunnel'
click '#sign-out'
shows '#signed-out' 'did not confirm'
is_true 'sessionStorage.length === 0' || fail "the tab kept its token"
