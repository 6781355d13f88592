#!/usr/bin/env bash
# The dashboard's commands when they are pressed twice, get no answer, or carry awkward text.
source "$(dirname "$0")/browser.sh"

double_click() {
    page 'document.querySelector(arguments[0]).scrollIntoView({block: "center"})' "$1" >/dev/null
    drive /actions "$(jq -n --arg id "$(element "$1")" '[{type: "pointerDown", button: 0}, {type: "pointerUp", button: 0}] as $click
        | {actions: [{type: "pointer", id: "mouse", actions: ([{type: "pointerMove", x: 0, y: 0,
            origin: {"element-6066-11e4-a52e-4f735466cecf": $id}}] + $click + $click)}]}')" >/dev/null
}
announced() { grep -cF "operator: Announced \"$1\"" server.log; }
is_asking() { is_true 'document.querySelector("dialog").open'; }

start_server --max-players 8
play black-hole Swarm
sign_in
# The page watches the first room that it sees, which must be the one that stays open.
shows '#close' Close
start_display 800x450
periapsis --server "$server" --name 'שלום "1' --quick near-miss 2>client.log &
client=$!

# Only a player with a device id can be banned. The reply quotes the name, and then a command.
lists players 2
shows '#players [aria-label="Kick Swarm"]' Kick
is_true '!document.querySelector(arguments[0]).checkVisibility()' '#players [aria-label="Ban Swarm"]' ||
    fail "a ban is offered that would be refused"
confirm '#players [aria-label^="Ban שלום"]' 'Banned the computer of "שלום "1", which removed 1 player.'
page 'document.querySelector("#message bdi").textContent' | holds '. == "שלום \"1"'
shows '#bans td' "$(report bans | jq -r '.[0].id')"
kill "$client"

# Text comes back as typed, and right-to-left text stays between its quotes.
submit '#say-text' '№1 м² "x" \n'
shows '#message' 'Announced "№1 м² "x" \n".'
submit '#say-text' 'שלום "עולם" 5!'
shows '#message' 'Announced "שלום "עולם" 5!".'
is_true '(() => {
    const range = new Range(), texts = document.createTreeWalker(document.querySelector("#message-text"), NodeFilter.SHOW_TEXT), lefts = [];
    while (texts.nextNode()) for (let at = 0; at < texts.currentNode.length; ++at) {
        range.setStart(texts.currentNode, at);
        range.setEnd(texts.currentNode, at + 1);
        lefts.push(range.getBoundingClientRect().left);
    }
    const typed = lefts.slice(11, -2);
    return typed.every((left, at) => left > lefts[10] && left < lefts.at(-2) && (at === 0 || left < typed[at - 1]));
})()' || fail "right-to-left text is out of order"

# An address may be pasted with a no-break space, a zero-width space, and full-width digits and dots.
submit '#ban-address' "$(jq -rn '"\u00a0\u200b２０３．０．１１３．７\u200b"')"
click '#confirm-yes'
shows '#bans td' 203.0.113.7
# The server would take a player's id here, and do something other than what the page had asked about.
submit '#ban-address' "$(report players | jq -r '.[0].id')"
! is_asking || fail "a player's id was taken for an address"

# The second half of a double click does not answer the question that the first half raised.
click '#drain'
page 'document.querySelector("#confirm-yes").dispatchEvent(new MouseEvent("click", {detail: 2, bubbles: true}))' >/dev/null
is_asking || fail "a double click confirmed a drain"
click '#confirm-no'

# While a command waits for its answer, it is pending, and no press sends another. The answer is read before it is
# held back, so that the page's timeout cannot end the wait on a slow machine.
intercept 'async (url, send) => {
    const response = await send(url), body = await response.text();
    if (url === "api/say") await new Promise((resolve) => (window.held ??= []).push(resolve));
    return new Response(body, response);
}'
type_in '#say-text' Once
double_click '#say-button'
shows '#announce #message' 'Sending the announcement…'
click '#say-button'
submit '#say-text' Once
for button in '#drain' '#close' '#players [aria-label="Kick Swarm"]' '#bans td button'; do
    click "$button"
    ! is_asking || fail "$button works while a command is pending"
done
page 'held.length' | holds '. == 1'
type_in '#say-text' ' more'
page 'held[0]()' >/dev/null
shows '#message' 'Announced "Once"'
[[ $(announced Once) == 1 ]] || fail "the announcement was not made once"
page 'document.querySelector("#say-text").value' | holds '. == "Once more"'
intercept '(url, send) => send(url)'

# A frozen server carries a command out after the page has stopped waiting.
freeze_server
submit '#say-text' Late
shows '#message[data-tone=warning]' 'Sending the announcement: the result is unknown'
kill -CONT "$server_pid"
eventually announced Late
shows '#state' Running
shows '#message' 'the result is unknown'
page 'document.querySelector("#say-text").value' | holds '. == "Late"'
click '#dismiss'
is_true '!document.querySelector("#message").checkVisibility()' || fail "the message cannot be dismissed"

# The same holds for a command that is confirmed first, when only its answer is lost.
intercept 'async (url, send) => {
    const response = await send(url);
    if (url === "api/kick") await new Promise((_, reject) => (window.loseAnswer = reject));
    return response;
}'
confirm '#players [aria-label="Kick Swarm"]' Kicking
lists players 0
eventually page 'loseAnswer()'
shows '#players #message' 'the result is unknown'
has_no_script_errors
