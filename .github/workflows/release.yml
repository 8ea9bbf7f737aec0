name: Release

# Builds the binaries for a tag, and attaches them to a draft release.
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In an older Ubuntu, so that the binary runs with an older glibc.
          - { runner: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64, program: catspaw }
          - { runner: ubuntu-24.04-arm, container: "ubuntu:22.04", name: linux-aarch64, program: catspaw }
          - { runner: macos-latest, name: macos-aarch64, program: catspaw }
          - { runner: windows-latest, name: windows-x86_64, program: catspaw.exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - name: Install what the container lacks
        if: matrix.container
        run: |
          apt-get update && apt-get install --yes --no-install-recommends build-essential ca-certificates curl git
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked
      - name: Play the demo with it
        run: target/release/${{ matrix.program }} demo
      - name: Pack it
        run: |
          cp target/release/${{ matrix.program }} .
          tar czf catspaw-${{ matrix.name }}.tar.gz ${{ matrix.program }} LICENSE README.md config.example.toml docs packaging
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: catspaw-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum catspaw-*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "$GITHUB_REF_NAME" catspaw-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
