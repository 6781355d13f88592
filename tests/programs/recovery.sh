#!/usr/bin/env bash
# The real window keeps its seat through a new password, and through a match that it cannot draw.
strange_server=$(cd "$1/../tests" && pwd)/strange_server
source "$(dirname "$0")/common.sh"

start_display 800x450
shows() { eventually xdotool search --name "^Periapsis - $1\$"; }
# The dialog takes the keyboard a frame or two after it has named the window, so this may need another try.
answers() {
    xdotool search --name 'Password$|Wrong password$' windowfocus --sync sleep 0.3 type --delay 80 "$1" || true
    xdotool key Return sleep 1
    xdotool search --name 'room .* - playing'
}
export LC_ALL=C.UTF-8

start_server --password 'go🚀'
periapsis --server "periapsis://$server" --name 'Ada🚀' --quick black-hole 2>client.log &
client=$!
shows Password
eventually answers 'go🚀'
grep -q '"Ada🚀" joined' server.log || fail "the name is not whole"

stop_server
PERIAPSIS_PASSWORD=changed start_again server.log
shows Password
eventually answers changed
grep -q joined server.log && fail "the player came back as a stranger"
kill -TERM "$client"
wait "$client"

"$strange_server" >strange.log &
eventually test -s strange.log
periapsis --server "127.0.0.1:$(head -n 1 strange.log)" --name Bo --quick black-hole 2>client.log &
shows 'room .* - Another version'
grep -q left strange.log && fail "the seat was freed"
leaves() {
    xdotool search --name 'Another version' windowfocus --sync key Escape || true
    grep -q '"Bo" left$' strange.log
}
eventually leaves
