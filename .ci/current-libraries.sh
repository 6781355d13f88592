#!/usr/bin/env bash
# Builds and tests against conda-forge's Boost, fmt, spdlog, protobuf and ImGui, which are newer than Debian's. It needs
# micromamba, and is run by hand before a release. Flags go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

deploy/quickstart install server client tests
prefix=$PWD/build-current/libraries
[[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    libboost-devel fmt 'spdlog>=1.15' libprotobuf imgui libvulkan-headers  # ImGui's CMake package asks for the last
micromamba list --prefix "$prefix" | grep -E '^ *(libboost|fmt|spdlog|libprotobuf|imgui) '

# These libraries need their own, newer libstdc++.
cmake -S . -B build-current -G Ninja --log-level=WARNING -DPERIAPSIS_TESTS=ON -DCMAKE_PREFIX_PATH="$prefix" \
    -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
cmake --build build-current --parallel "$(nproc)"
ctest --test-dir build-current --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
