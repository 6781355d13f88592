#!/usr/bin/env bash
# The dashboard's card for the advisor, against the stand-in service on loopback.
stand_in=$(cd "$1/../tests" && pwd)/advisor_stand_in
source "$(dirname "$0")/browser.sh"

start_server --max-players 8
sign_in
is_true '!document.querySelector("#advisor").checkVisibility()' || fail "the card shows with no advisor"
stop_server

key=sk-test-4f9a1c77e2
mkdir service
"$stand_in" service $key &
eventually test -s service/port
TYPESAFE_API_KEY=$key TYPESAFE_BASE_URL=http://localhost:$(<service/port) start_server
sign_in
shows '#advisor' 'No room has asked yet'

play black-hole Ada 1 --set bots=advised
shows '#advisor .badge[data-tone=good]' Accepted
shows '#advisor td' "$(report rooms | jq -r '.[0].code')"
page '[...document.querySelector("#advisor [data-tone=good]").closest("tr").cells].map((cell) => cell.textContent)' |
    holds '.[3] != "" and (.[4] | tonumber) > 0 and (.[5] | endswith(" ms"))'
eventually is_true 'parseFloat(document.querySelector("#advisor-spending").textContent.slice(1)) > 0'

# The service rests for a minute after three failures in a row, but an operator's check goes through.
echo hang >service/manner
shows '#advisor-trouble' 'The service is not answering in time'
shows '#advisor .badge[data-tone=warning]' Timeout
echo first >service/manner
eventually periapsis-ctl --admin "$admin" advisor check
eventually is_true '!document.querySelector("#advisor-trouble").checkVisibility()'

# The service's 401 is about the server's key, and must not sign the operator out.
echo 401 >service/manner
shows '#advisor-trouble' 'check the key'
shows '#advisor .badge[data-tone=warning]' 'Key refused'
shows '#state' Running
is_true '!document.documentElement.outerHTML.includes(arguments[0])' $key || fail "the key is in the page"

is_readable_at_every_width
has_no_script_errors
