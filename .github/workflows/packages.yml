# On a tag, builds every package with the libraries of all systems. They are left as the run's artifacts.
name: packages
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  HITMASK_INSTALL: "yes"

jobs:
  libraries:
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, os: ubuntu-latest, toolchain: scripts/old-linux.sh }
          - { system: linux-aarch64, os: ubuntu-24.04-arm, toolchain: scripts/old-linux.sh }
          - { system: windows-x86_64, os: windows-latest, toolchain: env }
          - { system: macos-aarch64, os: macos-latest, toolchain: env }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/toolchains
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - run: |
          ${{ matrix.toolchain }} cmake -P bindings/c/install target/hitmask
          ${{ matrix.toolchain }} go -C bindings/go generate
          ${{ matrix.toolchain }} java bindings/java/Build.java
          ${{ matrix.toolchain }} dotnet pack bindings/csharp/src
          ${{ matrix.toolchain }} escript bindings/erlang/package library
          tar -czf hitmask-c-${{ matrix.system }}.tar.gz -C target hitmask
      - uses: actions/upload-artifact@v4
        with:
          name: c-${{ matrix.system }}
          path: hitmask-c-*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.system }}
          path: |
            bindings/csharp/artifacts/runtimes
            bindings/erlang/priv
            bindings/go/libhitmask_*.a
            bindings/go/library_*.go
            bindings/java/target/native

  packages:
    needs: libraries
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/toolchains
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with: { pattern: libraries-*, merge-multiple: true, path: bindings }
      - run: |
          java bindings/java/Build.java --pack-only
          dotnet pack bindings/csharp/src -property:PackOnly=true
          scripts/old-linux.sh escript bindings/erlang/package
          node bindings/javascript/build.js
          cp crates/ffi/include/hitmask.h LICENSE-* bindings/go
          mkdir packages
          tar -czf packages/hitmask-go.tar.gz -C bindings --transform 's/^go/hitmask/' go
          cp bindings/java/target/*.jar bindings/csharp/artifacts/package/release/*.nupkg packages
          cp bindings/erlang/_build/*.tar.gz bindings/javascript/*.tgz packages
      - uses: actions/upload-artifact@v4
        with: { name: packages, path: packages }
