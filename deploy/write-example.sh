#!/usr/bin/env bash
# Rewrites deploy/config/example.toml from the server's own list of settings and dials.
# Usage: deploy/write-example.sh [SERVER [FILE]]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
server=${1:-$root/build/bin/periapsis-server}
file=${2:-$root/deploy/config/example.toml}

# The default state folder is in the home of whoever runs this.
unset "${!PERIAPSIS_@}" "${!TYPESAFE_@}"
config=$("$server" --print-config --state-dir /var/lib/periapsis)

{
    cat <<'HEADER'
# Every setting and dial of periapsis-server, at its default. Copy this file, and uncomment what you change.
# A flag or a PERIAPSIS_ variable beats the file. deploy/write-example.sh wrote it.
HEADER
    sed -E -e 's/  # (default|[^#]*--state-dir)$//' \
        -e '/^state_dir = /i # The image and the package fix it here; otherwise it is ~/.local/state/periapsis-server' \
        -e '/^version = /!s/^[a-z0-9_]+ = /#&/' <<<"$config"
} >"$file"
