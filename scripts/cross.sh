#!/usr/bin/env bash
# Runs the engine's tests, golden hash included, on an x86-64 without AVX and on aarch64.
# Needs qemu-user, gcc-aarch64-linux-gnu, and a Rust on PATH with the aarch64-unknown-linux-gnu target.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu Nehalem"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc

# The tests' many dependencies are not what is tested, so they are built without optimisation.
for target in x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu; do
    cargo test --release -p hitmask --test engine --target "$target" --target-dir target/cross \
        --config 'profile.release.package."*".opt-level=0' --config 'profile.release.lto="off"' \
        -- --show-output "$@"
done
