#!/usr/bin/env bash
# The dashboard from a small phone to a desktop, with the widest names and codes.
source "$(dirname "$0")/browser.sh"

# is_in_view SELECTOR wants all of the element inside the window, with nothing over it.
is_in_view() {
    is_true '((one) => {
        const {left, top, right, bottom} = one.getBoundingClientRect();
        return [top + 1, bottom - 1].every((y) => one.contains(document.elementFromPoint((left + right) / 2, y)));
    })(document.querySelector(arguments[0]))' "$1"
}

start_server --max-players 8
long_name=WWWWWWWWWWWWWWWWWWWW
play wave-defence $long_name 3
play black-hole Gone
leaver=$!
sign_in
lists players 4
kill -KILL $leaver
wait $leaver 2>/dev/null || true
periapsis-ctl --admin "$admin" ban 203.113.113.113 >/dev/null

# A fleet's codes have eight characters, two more than these private rooms' codes.
visit "http://$admin/"
intercept 'async (url, send) => {
    const response = await send(url.replace(/WW$/, ""));
    const text = (await response.text()).replace(/(?<="(code|room)": ?"\w{6})"/g, "WW\"").replaceAll("127.0.0.1\"", "203.113.113.113\"");
    return new Response(text, response);
}'
code=$(report rooms | jq -r '.[] | select(.game == "wave-defence").code')WW
shows '#rooms td' "$code"
click "#rooms [aria-label='Watch room $code']"
shows '#caption' robot

resize 390 844
shows '#players .badge' Away
page '[...document.querySelectorAll("#players td.name")].map((cell) => cell.innerText)' |
    holds 'map(select(startswith("WWW"))) | unique | length == 3'
is_readable_at_every_width

for size in '390 844' '844 390' '568 320'; do
    read -r width height <<<"$size"
    resize "$width" "$height"
    page 'document.querySelector("#watch").scrollIntoView()' >/dev/null
    for part in '#close' '#picture' '#caption'; do is_in_view "$part" || fail "$part is out of view at $size"; done

    submit '#ban-address' 203.0.113.7
    click '#confirm-yes'
    shows '#message' 'Banned the address'
    lists bans 2
    is_in_view '#message' || fail "the message is out of view at $size"
    page 'scrollTo(0, document.body.scrollHeight)' >/dev/null
    is_in_view '[aria-label="Unban 203.0.113.7"]' || fail "Unban is covered at $size"
    confirm '[aria-label="Unban 203.0.113.7"]' 'Lifted the ban'
    lists bans 1
done
has_no_script_errors
