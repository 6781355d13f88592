# Builds and tests on each system. A tag such as v0.1.0 then publishes what passed; a run by hand publishes nothing,
# and leaves the packages as the run's artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # A variable of the repository: where the server's image goes, such as registry.example.org/team/periapsis.
  IMAGE: ${{ vars.IMAGE }}

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is this release's, and that the variable IMAGE is set
        if: github.event_name == 'push'
        run: test "$(deploy/quickstart --version)" = "quickstart ${GITHUB_REF_NAME#v}" && test -n "$IMAGE"

  linux:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: amd64 }
          - { runner: ubuntu-24.04-arm, arch: arm64 }
    runs-on: ${{ matrix.runner }}
    # The oldest release that we support, so that the archive runs on the later ones. The .debs are for this one only.
    container:
      image: debian:12
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - run: deploy/quickstart test
      - run: deploy/quickstart package
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux-${{ matrix.arch }}
          path: |
            build/packages/*.deb
            build/packages/*.tar.gz
          if-no-files-found: error

  # vcpkg has no fonts.
  font:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: |
          apt-get update -qq && apt-get install -qq --yes fonts-inter
          mkdir inter
          cp /usr/share/fonts/opentype/inter/Inter-Medium.otf /usr/share/fonts/opentype/inter/Inter-ExtraBold.otf \
            /usr/share/doc/fonts-inter/copyright inter
      - uses: actions/upload-artifact@v4
        with:
          name: inter
          path: inter

  desktop:
    needs: [check, font]
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, preset: windows }
          - { runner: macos-15, preset: macos }
    runs-on: ${{ matrix.runner }}
    # On Windows, no step that runs our programs may use bash. It puts Git's libstdc++-6.dll ahead of MinGW's, and
    # they exit with 0xc0000139. The default shell there is PowerShell.
    env:
      INTER_DIR: ${{ github.workspace }}/build-inter
      VCPKG_ROOT: ${{ github.workspace }}/build-vcpkg
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: inter
          path: build-inter
      - id: manifest
        shell: bash
        run: echo "baseline=$(jq --raw-output '."builtin-baseline"' vcpkg.json)" >>"$GITHUB_OUTPUT"
      # The pinned releases are in its history.
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          ref: ${{ steps.manifest.outputs.baseline }}
          path: build-vcpkg
          fetch-depth: 0
      - if: matrix.preset == 'macos'
        run: brew install autoconf autoconf-archive automake libtool
      - name: Put the compiler's own runtime first on the PATH
        if: matrix.preset == 'windows'
        shell: pwsh
        run: Split-Path (Get-Command g++).Source | Add-Content $env:GITHUB_PATH
      - run: cmake --preset ${{ matrix.preset }}
      - run: cmake --build build --target all archive
      - run: ctest --test-dir build --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.preset }}
          path: build/packages/*.zip
          if-no-files-found: error

  image:
    needs: [check, linux]
    if: ${{ !cancelled() && needs.check.result == 'success' }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: amd64 }
          - { runner: ubuntu-24.04-arm, arch: arm64 }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write
    env:
      ARCH: ${{ matrix.arch }}
      REGISTRY_USER: ${{ secrets.REGISTRY_USER || github.actor }}
      REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Stop unless this architecture passed its tests
        uses: actions/download-artifact@v4
        with:
          name: packages-linux-${{ matrix.arch }}
          path: ${{ runner.temp }}/packages
      - run: |
          docker build --file deploy/Dockerfile --tag periapsis .
          docker run --rm periapsis --version
      - if: github.event_name == 'push'
        run: |
          image=$IMAGE:${GITHUB_REF_NAME#v}-$ARCH
          docker tag periapsis "$image"
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          docker push "$image"

  # Only a system that passed has uploaded its packages or pushed its image. Running a failed job again adds its files.
  publish:
    needs: [check, linux, desktop, image]
    if: ${{ !cancelled() && needs.check.result == 'success' && github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      REGISTRY_USER: ${{ secrets.REGISTRY_USER || github.actor }}
      REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
      - run: |
          sha256sum periapsis* >SHA256SUMS
          notes="docs/systems.md says which file to take."
          image=$IMAGE:${GITHUB_REF_NAME#v}
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          pushed=()
          for arch in amd64 arm64; do
            if docker buildx imagetools inspect "$image-$arch" >/dev/null; then pushed+=("$image-$arch"); fi
          done
          if ((${#pushed[@]} > 0)); then
            docker buildx imagetools create --tag "$image" "${pushed[@]}"
            digest=$(docker buildx imagetools inspect "$image" --format '{{json .Manifest}}' | jq --raw-output .digest)
            notes+=" The server's image is \`$image@$digest\`."
          fi
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --notes "$notes"
          gh release upload "$GITHUB_REF_NAME" periapsis* SHA256SUMS --clobber
          gh release edit "$GITHUB_REF_NAME" --notes "$notes"
