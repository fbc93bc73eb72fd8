#!/usr/bin/env bash
# Runs the engine's and the snapshots' tests, golden hashes included, on an x86-64 without AVX and on
# aarch64. Then each of the two finishes golden battles that the other has begun and saved.
# Needs qemu-user, gcc-aarch64-linux-gnu, and a Rust on PATH with the aarch64-unknown-linux-gnu target:
# from `rustup target add`, or conda-forge's `rust` and `rust-std-aarch64-unknown-linux-gnu`.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu Nehalem"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc

HITMASK_HANDOVER=$(mktemp -d)
export HITMASK_HANDOVER
trap 'rm -rf "$HITMASK_HANDOVER"' EXIT

# The tests' many dependencies are not what is tested, so they are built without optimisation.
test_on_both() {
    for target in x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu; do
        cargo test --release -p hitmask --features files,snapshot --target "$target" \
            --target-dir target/cross --config 'profile.release.package."*".opt-level=0' \
            --config 'profile.release.lto="off"' "$@"
    done
}

test_on_both --test engine --test snapshots -- --show-output "$@"
for half in first_halves second_halves; do
    test_on_both --test snapshots -- --show-output --ignored "$half"
done
