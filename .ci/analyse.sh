#!/usr/bin/env bash
# Checks sources without building them. It needs a build with the tests, as far as periapsis_proto.
# Usage: .ci/analyse.sh CHECK [FOLDER…]
#   tidy          clang-tidy, on all that Linux compiles
#   windows       MinGW-w64's syntax check, on all that Windows compiles
#   tidy-windows  clang-tidy, on the files that are for Windows alone
#   libc++        Clang's syntax check with the C++ library of macOS, on all that macOS shares with Linux
# A folder's sources are read as one unit, which is several times faster. If that fails, as it does when two files use the
# same private name, each file is checked alone. A unit is skipped if it has passed with the very same inputs.
set -euo pipefail
cd "$(dirname "$0")/.."

check=${1:?give a check}
work=build/analyse/$check
rm -rf "$work"
mkdir -p "$work/include"
portable='^(client|common|server/(base|directory|games|lobby|replication|rooms|shard|state|transport))/|^server/(server|practice_main)\.cpp'
sources() { git ls-files --cached --others --exclude-standard -- "${@:2}" | grep '\.cpp$'; }
mapfile -t linux_flags < <(jq -r '.[].command' build/compile_commands.json | sed 's/-isystem /-isystem/g' | xargs printf '%s\n' |
    grep -E '^-(D|I|isystem|std=)' | sort -u)
windows_flags=(-std=c++20 -I. -isystem "$work/include" -isystem build/generated
    -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 '-DPERIAPSIS_RELEASE="0"')
syntax=(-fsyntax-only -Wall -Wextra -Werror -Wno-missing-field-initializers)
mingw=x86_64-w64-mingw32
# The libraries' headers are the same on any system, but the rest of /usr/include is Linux's.
ln -s /usr/include/{AL/*,boost,CLI,enet,fmt,glm,google,idn2.h,imgui/*.h,pcg_*,SFML,sodium,sodium.h,toml++,utf8proc.h,zstd*.h} "$work/include"

# The command is `tool`, a unit, and `flags`.
case $check in
tidy)
    files=$(sources "$@" | grep -vE '_(windows|macos)\.cpp$')
    tool=(clang-tidy --quiet) flags=(-- "${linux_flags[@]}")
    ;;
windows)
    files=$(sources "$@" | grep -E "$portable" | grep -vE '_(linux|macos|posix)\.cpp$')
    tool=("$mingw-g++-posix") flags=("${windows_flags[@]}" "${syntax[@]}" -Wno-subobject-linkage)
    ;;
tidy-windows)
    files=$(sources "$@" | grep '_windows\.cpp$')
    library=$(dirname "$("$mingw-g++-posix" -print-libgcc-file-name)")/include/c++
    tool=(clang-tidy --quiet)
    flags=(-- "--target=$mingw" -nostdinc++ -isystem "$library" -isystem "$library/$mingw" "${windows_flags[@]}")
    ;;
libc++)
    files=$(sources "$@" | grep -E "$portable" | grep -vE '_(linux|macos|windows)\.cpp$')
    tool=(clang++-19) flags=(-stdlib=libc++ -include cmake/sfml_char_traits.h "${linux_flags[@]}" "${syntax[@]}")
    ;;
*) echo "there is no check \"$check\"" >&2 && exit 2 ;;
esac

# For each unit that has passed: the checksums of all that it read, under a name made from the command.
passed=${XDG_CACHE_HOME:-$HOME/.cache}/periapsis-ci/$(
    { "${tool[0]}" --version && cat .clang-tidy && echo "$PWD" "${tool[@]}" "${flags[@]}"; } | sha256sum | cut -c 1-16)
mkdir -p "$passed"

passes() {
    local unit=$1 name=${1//\//-}
    ! sha256sum --check --status "$passed/$name" 2>/dev/null || return 0
    "${tool[@]}" "$unit" "${flags[@]}" "-Wp,-MD,$work/$name.d" >"$work/$name.log" 2>&1 || return 1
    sed 's/^[^ ]*://; s/\\$//' "$work/$name.d" | xargs sha256sum >"$work/$name.sums" && mv "$work/$name.sums" "$passed/$name"
}

check_unit() {
    ! passes "$1" || return 0
    while read -r file; do
        passes "$file" || sed -e "1i $file fails:" -e '/ warnings\? generated\.$/d' "$work/${file//\//-}.log" >>"$work/failures"
    done < <(cut -d '"' -f 2 "$1")
}

for file in $files; do
    # A program's main file stands alone, and so does a system's, whose headers define common words as macros.
    unit=$(dirname "$file")
    ! grep -qE '^int main|DOCTEST_CONFIG_IMPLEMENT|<(X11/|windows\.h)' "$file" || unit=$file
    [[ $check != *windows ]] || ! grep -qE 'enet|<boost/process' "$file" || unit=$file
    # Clang's analyser looks into included sources only in a file with UnifiedSource in its name.
    echo "#include \"$file\"  // NOLINT(bugprone-suspicious-include)" >>"$work/UnifiedSource-${unit//\//-}.cpp"
done

# The largest go first, so that all cores finish together.
while read -r unit; do
    while (($(jobs -pr | wc -l) >= $(nproc))); do wait -n || true; done
    check_unit "$unit" &
done < <(find "$work" -maxdepth 1 -name '*.cpp' -printf '%s %p\n' | sort -rn | cut -d ' ' -f 2)
wait
[[ ! -e $work/failures ]] || { cat "$work/failures" && exit 1; }
