#!/usr/bin/env bash
# Compiles the game and its practice server for Windows, so that no call that only Linux has can creep in, and gives
# the files that are for Windows alone to clang-tidy. Nothing is linked. It needs a finished build, for the messages.
set -euo pipefail
cd "$(dirname "$0")/.."

work=build/windows
rm -rf $work
mkdir -p $work/include
# The libraries' headers are the same on any system, but the rest of /usr/include is Linux's.
ln -s /usr/include/{AL/*,boost,CLI,enet,fmt,glm,google,idn2.h,imgui/*.h,pcg_*,SFML,sodium,sodium.h,toml++,utf8proc.h,zstd*.h} $work/include

# As in tidy.sh, each folder's sources are read as one. Those that include windows.h stand alone.
while read -r source; do
    group=$(dirname "$source")
    ! grep -qE '^int main|<(windows\.h|enet/|boost/process)' "$source" || group=$source
    echo "#include \"$source\"" >>"$work/${group//\//-}.cpp"
done < <(git ls-files --cached --others --exclude-standard client common server/{games,net,rooms,practice_main.cpp} |
    grep '\.cpp$' | grep -vE '_(linux|macos|posix)\.cpp$')

flags=(-std=c++20 -I. -isystem "$work/include" -isystem build/generated
    -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00 '-DPERIAPSIS_RELEASE="0"')
find $work -maxdepth 1 -name '*.cpp' -print0 | xargs -0 -P "$(nproc)" -I {} \
    x86_64-w64-mingw32-g++-posix "${flags[@]}" -Wall -Wextra -Werror -Wno-{missing-field-initializers,subobject-linkage} \
    -Wa,-mbig-obj -c {} -o {}.o

library=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
git ls-files --cached --others --exclude-standard '*_windows.cpp' | xargs -P "$(nproc)" -I {} clang-tidy --quiet {} -- \
    --target=x86_64-w64-mingw32 -nostdinc++ -isystem "$library" -isystem "$library/x86_64-w64-mingw32" "${flags[@]}" 2>&1 |
    sed '/ warnings\? generated\.$/d'
