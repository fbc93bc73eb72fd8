name: toolchains
description: Installs each language's tools. The runner has Rust, CMake and a C compiler.
runs:
  using: composite
  steps:
    - run: rustup update stable --no-self-update && rustup default stable
      shell: bash
    - if: runner.os == 'Windows'
      run: rustup target add x86_64-pc-windows-gnu # cgo links with MinGW
      shell: bash
    - uses: actions/setup-go@v5
      with: { go-version: stable, cache: false }
    - uses: actions/setup-java@v4
      with: { distribution: temurin, java-version: 17 }
    - uses: actions/setup-dotnet@v4
      with: { dotnet-version: 8.0.x }
    - uses: actions/setup-node@v4
      with: { node-version: 22 }
    - uses: erlef/setup-beam@v1
      with: { otp-version: "27", rebar3-version: "3" }
