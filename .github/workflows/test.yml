name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
defaults:
  run:
    shell: bash
env:
  HITMASK_PROFILE: dev
  HITMASK_INSTALL: "yes"

jobs:
  # The linters and browsers that .ci/run installs are Debian's.
  debian:
    runs-on: ubuntu-latest
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global safe.directory "$PWD"
      - run: .ci/run
      - run: scripts/systems.sh old_linux aarch64

  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/toolchains
      - run: cargo test

      - name: Write the scripts that each language replays
        run: |
          source scripts/support.sh
          build_native
          for folder in target bindings/{java,javascript}/target bindings/erlang/_build; do
            write_scripts "$folder/scripts"
          done

      - name: C and C++
        run: |
          cmake -P bindings/c/install target/prefix
          cmake -S bindings/c/tests -B target/c-tests -DCMAKE_PREFIX_PATH="$PWD/target/prefix" \
            -DHITMASK_SCRIPTS="$PWD/target/scripts"
          cmake --build target/c-tests --config Release
          PATH=$PWD/target/prefix/bin:$PATH ctest --test-dir target/c-tests --build-config Release --output-on-failure

      - name: Go
        working-directory: bindings/go
        run: go generate && go test .

      - name: Java
        run: java bindings/java/Build.java && mvn --batch-mode --file bindings/java test

      - name: C#
        working-directory: bindings/csharp
        run: |
          dotnet pack src
          dotnet build tests --source "$PWD/artifacts/package/release" --output artifacts/tests
          dotnet artifacts/tests/Tests.dll test
          for script in ../../target/scripts/*; do dotnet artifacts/tests/Tests.dll replay "$script"; done

      - name: Erlang
        working-directory: bindings/erlang
        shell: pwsh # On Windows rebar3 is a batch file.
        run: rebar3 eunit

      - name: JavaScript
        working-directory: bindings/javascript
        run: |
          node build.js --package hitmask-wasm-golden
          # The browser's test needs Debian's Chromium.
          find test -name '*.test.js' ! -name browser.test.js -exec node --test {} +
