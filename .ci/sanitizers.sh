#!/usr/bin/env bash
# Most of the tests again under the address and undefined-behaviour sanitizers, and the threaded server under the
# thread sanitizer. With the argument `build`, it only builds them.
set -euo pipefail
cd "$(dirname "$0")/.."

for preset in sanitized threads; do
    cmake --preset $preset --log-level=WARNING -DCMAKE_COMPILE_WARNING_AS_ERROR=ON >/dev/null
done
cmake --build build-sanitized --parallel "$(nproc)" --target sanitized_programs
cmake --build build-threads --parallel "$(nproc)" --target periapsis-server periapsis-ctl
[[ ${1:-} != build ]] || exit 0

# The tests of whole programs that are left out repeat these paths, or load another library ahead of the sanitizer's.
ctest --test-dir build-sanitized --output-on-failure --no-tests=error --parallel "$(nproc)" \
    --tests-regex '_tests$|^simulation$|^(ctl|garbled|http|shards)_program$' --exclude-regex rule_tests &
others=$!
# These few play thousands of whole matches, which would take a quarter of an hour here.
build-sanitized/tests/rule_tests --test-case-exclude='soak:*,a lone pilot*,equal bots favour*'
wait $others

# The swarm has one thread, so the ordinary build's will do.
ln -sf ../../build/bin/periapsis-swarm build-threads/bin/
for test in ctl shards; do TSAN_OPTIONS=halt_on_error=1 tests/programs/$test.sh build-threads/bin; done
