#!/usr/bin/env bash
# Runs libFuzzer on each target in turn, under the address and undefined-behaviour sanitizers, one on each core.
# Usage: tests/fuzz/run.sh [SECONDS [TARGET…]]. Inputs, logs and findings stay in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(datagrams messages notices replays checkpoints invites http admin replies)

deploy/quickstart install server client tests fuzz
cmake --preset fuzz --log-level=WARNING >/dev/null
cmake --build build-fuzz --target fuzzer

fuzz() {
    local status=0
    mkdir -p "inputs/$2"
    tests/fuzzer "--$2" "inputs/$2" -max_total_time="$1" -timeout=20 -artifact_prefix="finding-$2-" >"$2.log" 2>&1 || status=$?
    echo "$2: $(tail -n 1 "$2.log")"
    return $status
}
export -f fuzz
cd build-fuzz
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$@"' - "$seconds"
