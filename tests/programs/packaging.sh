#!/usr/bin/env bash
# The files in deploy/ agree with the programs, and an install needs nothing from the checkout.
deploy=$(cd "$(dirname "$0")/../../deploy" && pwd)
build=$(cd "$1/.." && pwd)
source "$(dirname "$0")/common.sh"

"$deploy/write-example.sh" periapsis-server example.toml
diff "$deploy/config/example.toml" example.toml >example.log ||
    fail "deploy/config/example.toml is out of date; run deploy/write-example.sh"

# As it stands the example sets nothing. Uncommented, it sets everything to its default.
settings() { periapsis-server --print-config --state-dir kept "$@"; }
values() { settings "$@" | sed 's/  # .*//'; }
uncomment() { sed -E 's/^#([a-z])/\1/' "$1"; }
[[ $(settings --config example.toml) == "$(settings)" ]] || fail "the example sets something"
uncomment example.toml >all.toml
[[ $(values --config all.toml) == "$(values)" ]] || fail "the example's values are not the defaults"
[[ $(settings --config all.toml) != *'# default'* ]] || fail "the example leaves something out"
uncomment "$deploy/debian/server.toml" >packaged.toml
settings --config packaged.toml >/dev/null || fail "the package's config does not load"

# An alert on a metric that has been renamed would stay silent for ever.
start_server --max-players 8
get /metrics >metrics.txt
alerted=$(grep -oE 'periapsis_[a-z_]+' "$deploy/prometheus/alerts.yml" | sort -u)
for metric in $alerted; do
    grep -q "^${metric}[ {]" metrics.txt || fail "an alert reads $metric, which the server does not have"
done

# DESTDIR catches a file with a fixed path, which a plain install must not have.
DESTDIR=$scratch/root cmake --install "$build" --prefix /prefix >install.log
[[ $(ls root) == prefix ]] || fail "a plain install writes outside its prefix"
for program in bin/periapsis{,-ctl,-server,-sim,-swarm} libexec/periapsis/periapsis-practice; do
    "root/prefix/$program" --version >/dev/null || fail "the installed $program does not run"
done
