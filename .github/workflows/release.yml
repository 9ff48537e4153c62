# Builds and tries the addon on every platform, packs them all in one tarball, and publishes it for a tag such as
# v1.2.3. Started by hand, it does all but publish.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 has the libraries that native/old_linux.cc allows for.
          - { platform: linux-x64, runner: ubuntu-24.04, image: 'node:20-bookworm' }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, image: 'node:20-bookworm' }
          - { platform: linuxmusl-x64, runner: ubuntu-24.04, image: 'node:20-alpine' }
          - { platform: linuxmusl-arm64, runner: ubuntu-24.04-arm, image: 'node:20-alpine' }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    env:
      BUILD_AND_TRY: npm ci && npx vitest run --project baseline && npm run check:install
    steps:
      - uses: actions/checkout@v4
      # Not a container job, as actions cannot run inside Alpine on Arm.
      - if: matrix.image
        env:
          IMAGE: ${{ matrix.image }}
          SETUP: ${{ contains(matrix.image, 'alpine') && 'apk add g++ make python3' || 'true' }}
        run: docker run --rm --volume "$PWD:/voxproof" --workdir /voxproof "$IMAGE" sh -c "$SETUP && $BUILD_AND_TRY"
      - if: ${{ !matrix.image }}
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: ${{ !matrix.image }}
        shell: bash
        run: sh -c "$BUILD_AND_TRY"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: prebuilds/${{ matrix.platform }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      # For npm's trusted publishing, which needs no stored token.
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          pattern: '*-*'
          path: prebuilds
      - name: Pack, without compiling again
        run: |
          cp binding.gyp prebuilds/
          node scripts/prebuild.js verify
          npm ci --ignore-scripts
          npm run build:lib
          npm pack --ignore-scripts
          npm run check:install -- --tarball ./voxproof-*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: voxproof-*.tgz
      - name: Publish, if the tag is this version's
        if: github.event_name == 'push'
        run: npm publish "./voxproof-${GITHUB_REF_NAME#v}.tgz"
