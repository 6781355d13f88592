#!/usr/bin/env bash
# By real key and mouse events: from the menu through a round of each game, and then to its replay.
source "$(dirname "$0")/common.sh"

# Short rounds, by the same rules.
cat >quick.toml <<'DIALS'
[black_hole]
wins = 1
countdown_s = 0.2
scored_s = 0.2
hole_growth = 100
[wave_defence]
normal_health = 1
intro_s = 0.2
lost_s = 1
chaser_speed = 900
chaser_health = 1000
[near_miss]
max_balls = 2
window_s = 0.2
ending_s = 1
DIALS
start_server --config quick.toml

# Half the size of the page, which keeps a software renderer quick.
start_display 640x360
periapsis 2>client.log &
eventually xdotool search --name '^Periapsis$'
window=$(xdotool search --name '^Periapsis$')
eventually xdotool windowmove "$window" 0 0 windowfocus "$window"

is_at() { [[ $(xdotool getwindowname "$window") == *"$1" ]]; }
point() { xdotool mousemove $(($1 / 2)) $(($2 / 2)); }
click() { point "$1" "$2" && xdotool click 1; }
# reach TITLE ACTION… repeats the action until the title says so, since a screen ignores presses just after a match.
reach() {
    local title=$1
    shift
    # shellcheck disable=SC2317 # eventually calls it.
    try() { is_at "$title" || { "$@" && sleep 0.5 && is_at "$title"; }; }
    eventually try "$@"
}
fly() { xdotool keydown w keydown space sleep 0.2 keyup w keyup space; }
drag() { point 300 300 && xdotool mousedown 1 sleep 0.2 && point 500 320 && xdotool sleep 0.2 mouseup 1; }

# A setting is saved, and a key can be rebound.
reach settings click 510 634
click 330 130
rebind() { click 430 255 && sleep 0.4 && xdotool key z && sleep 0.2 && grep "player_1_up = 'Z'" config/periapsis/profile.toml; }
eventually rebind
reach Periapsis xdotool key Escape

click 200 265
xdotool type Ada
click 450 265
xdotool type "$server"
tab_x=170
for game in black-hole wave-defence near-miss; do
    click $tab_x 170
    reach 'how to play' click 170 634
    reach Periapsis xdotool key Escape
    reach lobby click 170 460
    reach playing xdotool key Return
    if [[ $game == near-miss ]]; then reach results drag; else reach results fly; fi
    eventually grep "$game: match 1 ended: .*\"Ada\"" server.log
    reach Periapsis click 375 637
    tab_x=$((tab_x + 170))
done
grep -q 'near-miss: match 1 ended: .*"Ada" 1' server.log || fail "the drag dropped no ball"

[[ $(find "$XDG_DATA_HOME/periapsis/replays" -type f -size +0 | wc -l) == 3 ]] || fail "there is not a replay of each"
reach replays click 340 634
reach replay xdotool key Return
xdotool key space period Right Up
reach replays xdotool key Escape
