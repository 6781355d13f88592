#!/usr/bin/env bash
# Draws each system's icon from periapsis.svg. It needs the packages librsvg2-bin, icoutils and icnsutils.
set -euo pipefail
cd "$(dirname "$0")"
sizes=$(mktemp -d)
trap 'rm -rf "$sizes"' EXIT

for size in 16 32 48 128 256 512; do rsvg-convert --width $size periapsis.svg >"$sizes/$size.png"; done
cp "$sizes/128.png" periapsis.png
icotool --create --output periapsis.ico "$sizes"/{16,32,48}.png --raw "$sizes/256.png"
png2icns periapsis.icns "$sizes"/{16,32,256,512}.png
