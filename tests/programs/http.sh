#!/usr/bin/env bash
# The admin port's limits: stalled and huge requests are refused, and shut no one out.
source "$(dirname "$0")/common.sh"

start_server --max-players 8
stalled=()
for _ in {1..64}; do exec {next}<>"/dev/tcp/${admin%:*}/${admin#*:}" && printf 'GET /' >&"$next" && stalled+=("$next"); done
[[ $(get /healthz) == ok ]] || fail "stalled requests are in the way"
[[ -z $(cat <&"${stalled[0]}" 2>/dev/null) ]] || fail "the oldest of 65 was answered"
printf 'healthz HTTP/1.1\r\nHost: %s\r\n\r\n' "$admin" >&"${stalled[1]}"
[[ $(cat <&"${stalled[1]}") == *ok* ]] || fail "the second oldest of 65 was closed"
timeout 30 cat <&"${stalled[2]}" >/dev/null || fail "a stalled request stays for ever"
letters() { printf "%$1s" x | tr ' ' x; }
# status_of PIECE… sends each piece by itself, for as long as the server listens. The shell's own printf would
# send a line at a time.
status_of() (
    trap '' PIPE
    exec {socket}<>"/dev/tcp/${admin%:*}/${admin#*:}"
    for piece; do env printf '%b' "$piece" >&"$socket" && sleep 0.01; done 2>/dev/null
    read -r _ status _ <&"$socket" && echo "$status"
)
# With the blank line that ends it, each header has 30 bytes more than its letters.
[[ $(status_of "GET /healthz HTTP/1.1\r\nX: $(letters 8162)\r\n\r\n") == 200 ]] || fail "a header within the limit"
[[ $(status_of "GET /healthz HTTP/1.1\r\nX: $(letters 8163)\r\n\r\n") == 431 ]] || fail "a header past the limit"
# Beast lets go of a line once it has seen the first byte of the next.
lines=()
for _ in {1..30}; do lines+=(": $(letters 400)\r\nX"); done
[[ $(status_of 'GET /healthz HTTP/1.1\r\nX' "${lines[@]}" ': x\r\n\r\n') == 431 ]] || fail "a long header, a line at a time"
post='POST /api/say HTTP/1.1\r\nHost: localhost\r\n'
[[ $(status_of "${post}Content-Length: 4096\r\n\r\n$(letters 4096)") == 401 ]] || fail "a body within the limit"
[[ $(status_of "${post}Content-Length: 4097\r\n\r\n$(letters 4097)") == 413 ]] || fail "a body past the limit"
post+='Transfer-Encoding: chunked\r\n\r\n'
[[ $(status_of "$post" "1000\r\n$(letters 4096)\r\n" '0\r\n\r\n') == 401 ]] || fail "a chunk within the limit"
[[ $(status_of "${post}1001\r\n$(letters 4097)\r\n0\r\n\r\n") == 413 ]] || fail "a chunk past the limit"
[[ $(status_of "${post}1;a=$(letters 13000)\r\nx\r\n0\r\n\r\n") == 413 ]] || fail "a chunk's line past the limit"
[[ $(status_of "${post}0\r\nX: $(letters 13000)\r\n\r\n") == 413 ]] || fail "a trailer past the limit"
get /api/say --data "$(letters 4097)" | holds '.error | contains("too long")'

stop_server
