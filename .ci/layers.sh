#!/usr/bin/env bash
# Refuses an include that points upwards. A file may include from its own folder, and from those listed before it.
set -euo pipefail
cd "$(dirname "$0")/.."

# GAME stands for any game's folder, and one game may not include another.
common='base os view link games replay'
server='base telemetry http games games/GAME config rooms mail transport replication lobby shard directory state advisor admin fleet tools .'
client='platform net profile replay audio input gfx gui games games/GAME session screens app swarm'

git grep --untracked --line-number -E '^#include "(common|server|client|tests)/' -- common server client |
    awk -F '[:"]' -v common="$common" -v server="$server" -v client="$client" '
    function list(top, names,    count, i, name) {
        count = split(names, name, " ")
        for (i = 1; i <= count; ++i) rank[name[i] == "." ? top : top "/" name[i]] = ++ranks
    }
    function folder(path) { sub(/\/[^\/]*$/, "", path); return path }
    function layer(path) { sub(/\/games\/[^\/]*$/, "/games/GAME", path); return path }
    function top(path) { sub(/\/.*/, "", path); return path }
    function refuse(why) { print $1 ":" $2 ": " why; has_failed = 1 }
    BEGIN { list("common", common); list("server", server); list("client", client) }
    {
        from = folder($1); to = folder($4)
        if (!(layer(from) in rank)) refuse(from " is not listed in .ci/layers.sh")
        else if (from != to && !(layer(to) in rank && rank[layer(to)] < rank[layer(from)] && (top(to) == top(from) || top(to) == "common")))
            refuse(from " may not include " $4)
    }
    END { exit has_failed }'
