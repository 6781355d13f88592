#!/usr/bin/env bash
# Most of the tests again, under the address and undefined-behaviour sanitizers.
set -euo pipefail
cd "$(dirname "$0")/.."

cmake --preset sanitized --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=ON >/dev/null
cmake --build build-sanitized --target sanitized_programs
# The tests of whole programs that are left out repeat these paths, or load another library ahead of the sanitizer's.
ctest --test-dir build-sanitized --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --tests-regex '_tests$|^simulation$|^(ctl|garbled|http|shards)_program$' --exclude-regex rule_tests &
others=$!
# These few play thousands of whole matches, which would take a quarter of an hour here.
build-sanitized/tests/rule_tests --test-case-exclude='soak:*,a lone pilot*,equal bots favour*'
wait $others
