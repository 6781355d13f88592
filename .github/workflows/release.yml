# On a tag such as v0.1.0: builds and tests on each system, and only then publishes.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  # A variable of the repository: where the server's image goes, such as registry.example.org/team/periapsis.
  IMAGE: ${{ vars.IMAGE }}

jobs:
  linux:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, arch: amd64 }
          - { runner: ubuntu-24.04-arm, arch: arm64 }
    runs-on: ${{ matrix.runner }}
    # The oldest release that we support, so that what is built here runs on the later ones.
    container:
      image: debian:12
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is this release's, and that the variable IMAGE is set
        run: test "$(deploy/quickstart --version)" = "quickstart ${GITHUB_REF_NAME#v}" && test -n "$IMAGE"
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
    needs: font
    strategy:
      matrix:
        include:
          - { runner: windows-2022, preset: windows }
          - { runner: macos-15, preset: macos }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      INTER_DIR: ${{ github.workspace }}/build-inter
      VCPKG_ROOT: ${{ github.workspace }}/build-vcpkg
      PRESET: ${{ matrix.preset }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: inter
          path: build-inter
      - id: manifest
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
      - run: cmake --preset "$PRESET"
      - run: cmake --build build --target all archive
      - run: ctest --test-dir build --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.preset }}
          path: build/packages/*.zip
          if-no-files-found: error

  image:
    needs: [linux, desktop]
    strategy:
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
      - run: |
          image=$IMAGE:${GITHUB_REF_NAME#v}-$ARCH
          docker build --file deploy/Dockerfile --tag "$image" .
          docker run --rm "$image" --version
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          docker push "$image"

  publish:
    needs: image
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
          image=$IMAGE:${GITHUB_REF_NAME#v}
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
          digest=$(docker buildx imagetools inspect "$image" --format '{{json .Manifest}}' | jq --raw-output .digest)
          sha256sum periapsis* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" periapsis* SHA256SUMS --verify-tag \
            --notes "The README says which file to take. The server's image is \`$image@$digest\`."
