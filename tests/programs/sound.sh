#!/usr/bin/env bash
# The real client's sound, caught by OpenAL Soft's wave writer.
source "$(dirname "$0")/common.sh"

start_display 640x360
export ALSOFT_CONF=$scratch/alsoft.conf ALSOFT_DRIVERS=wave

# OpenAL's own limiter would hide clipping, and its dither would pass for sound.
capture_to() {
    printf '%s\n' '[general]' 'channels=stereo' 'sample-type=int16' 'frequency=44100' 'output-limiter=false' \
        'dither=false' '[wave]' "file=$1" >alsoft.conf
}
play() {
    periapsis --practice black-hole 2>client.log &
    client=$!
    eventually xdotool search --name '^Periapsis - practice - playing$'
}
quit() {
    kill -TERM "$client"
    wait "$client" || fail "the client gave $? on SIGTERM"
}
# samples SKIPPED_BYTES prints the size of each sample in the capture.
samples() { od --address-radix=n --format=d2 --width=2 --output-duplicates --skip-bytes="$1" capture.wav | tr -d ' -'; }
# Effects leave gaps, so a whole second with no silence in it is music.
has_music() {
    samples $((($(stat --format=%s capture.wav) / 4 - 44100) * 4)) |
        awk '$1 > 50 { ++loud } END { exit !(loud > 0.85 * NR) }'
}

capture_to "$scratch/capture.wav"
play
eventually has_music
quit
header_bytes=68
peak=$(samples $header_bytes | awk '$1 > peak { peak = $1 } END { print peak + 0 }')
((peak > 1000 && peak < 32000)) || fail "the loudest sample is $peak"

is_brief() { (($(wc -l <client.log) < 20)) || fail "the client floods stderr"; }

# The device cannot be opened.
capture_to "$scratch/missing/capture.wav"
play
quit
is_brief

# The device is lost in mid-match, when the capture reaches a limit on the size of files.
capture_to "$scratch/cut.wav"
trap '' XFSZ
limit_kib=256
ulimit -f $limit_kib
play
is_cut() { [[ $(stat --format=%s cut.wav) == $((limit_kib * 1024)) ]]; }
is_reopened() { ! is_cut; }
eventually is_cut
eventually is_reopened
quit
is_brief
