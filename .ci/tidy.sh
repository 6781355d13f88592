#!/usr/bin/env bash
# clang-tidy on every source, or on those in the folders given. It needs a build with the tests, as far as periapsis_proto.
# Each folder's sources are read as one, as in cmake/Join.cmake. windows.sh has the files that are for Windows alone.
set -euo pipefail
cd "$(dirname "$0")/.."

units=build/tidy
rm -rf $units
mkdir -p $units
while read -r source; do
    group=$(dirname "$source")
    ! grep -qE '^int main|DOCTEST_CONFIG_IMPLEMENT|<X11/' "$source" || group=$source
    # The analyser looks into included sources only in a file with this in its name.
    echo "#include \"$source\"  // NOLINT(bugprone-suspicious-include)" >>"$units/UnifiedSource-${group//\//-}.cpp"
done < <(git ls-files --cached --others --exclude-standard -- "${@:-.}" | grep '\.cpp$' |
    grep -vE '_(windows|macos)\.cpp$')

mapfile -t flags < <(jq -r '.[].command' build/compile_commands.json | sed 's/-isystem /-isystem/g' | xargs printf "%s\n" |
    grep -E '^-(D|I|isystem|std=)' | sort -u)
# The longest go first. Its count of what it ignored in the system's headers is noise.
find $units -name '*.cpp' -printf '%s %p\n' | sort -rn | cut -d ' ' -f 2 |
    xargs -P "$(nproc)" -I {} clang-tidy --quiet {} -- "${flags[@]}" 2>&1 | sed '/ warnings\? generated\.$/d'
