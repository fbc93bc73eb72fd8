#!/usr/bin/env bash
# Checks, on an x86-64 Linux, what can be checked there of other systems. bindings/README.md lists the checks.
set -euo pipefail
# shellcheck source=bindings/c/sandbox.sh
source "$(dirname "$0")/../bindings/c/sandbox.sh"

NATIVE_CRATES=(--package hitmask-ffi --package hitmask-jni --package hitmask-erlang)
ARM=aarch64-unknown-linux-gnu

# A Rust with the other systems' targets: the machine's if it has them or can add them, or else conda-forge's.
need_targets() {
    local target version=1.94.0 targets=("$ARM" x86_64-pc-windows-msvc aarch64-apple-darwin) missing=()
    for target in "${targets[@]}"; do
        [[ -d $(rustc --print target-libdir --target "$target") ]] || missing+=("$target")
    done
    if ((${#missing[@]} == 0)); then
        :
    elif command -v micromamba >/dev/null; then
        targets=("${targets[@]/#/rust-std-}")
        need_conda "rust-cross-$version" "rust=$version" "${targets[@]/%/=$version}"
    else
        provide rustup target add "${missing[@]}"
    fi
    export CARGO_TARGET_DIR=$TARGET/systems
}

# Git for Windows, with its default settings, must give the very files that Linux gets.
check_checkout() {
    git clone --quiet "$ROOT" linux
    git clone --quiet --config core.symlinks=false --config core.autocrlf=true "$ROOT" windows
    diff --recursive --brief --no-dereference --exclude=.git linux windows
    git -C linux ls-files >names
    expect_output "" sh -c 'sort --ignore-case names | uniq --ignore-case --repeated'
    if grep -iE '(^|/)(con|prn|aux|nul|com[0-9]|lpt[0-9])([./]|$)|[<>:"|?*\\]' names; then
        echo "Windows cannot have these files" >&2
        exit 1
    fi
}

check_targets() {
    need_targets
    cd "$ROOT"
    cargo check --quiet --target x86_64-pc-windows-msvc --target aarch64-apple-darwin \
        "${NATIVE_CRATES[@]}" --package hitmask-cli
}

check_workflow() {
    command -v actionlint >/dev/null || need_conda actionlint actionlint
    actionlint "$ROOT"/.github/workflows/*
}

check_old_linux() {
    need_debian make cmake
    local program library old=$ROOT/scripts/old-linux.sh glibc
    export CARGO_TARGET_DIR=$TARGET/old-linux
    glibc=$("$old" printenv OLD_GLIBC)
    local loader=("$glibc/ld-linux-x86-64.so.2" --library-path "$glibc")

    "$old" "$ROOT/bindings/c/install" "$PREFIX" >/dev/null
    "$old" cmake -S "$ROOT/bindings/c/tests" -B build -DCMAKE_PREFIX_PATH="$PREFIX" -DHITMASK_TEST_CXX=OFF >/dev/null
    "$old" cmake --build build >/dev/null
    for program in c_static c_shared; do "${loader[@]}" build/$program; done

    cd "$ROOT"
    "$old" cargo build --quiet --profile "$PROFILE" "${NATIVE_CRATES[@]}"
    for library in "$CARGO_TARGET_DIR/${BUILT##*/}"/libhitmask_{ffi,jni,erlang}.so; do
        "${loader[@]}" --list "$library" >"$WORK/loaded" 2>&1
        if grep "not found" "$WORK/loaded"; then exit 1; fi
    done
}

check_aarch64() {
    need_debian make cmake golang-go qemu-user g++-aarch64-linux-gnu
    need_targets
    local program emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    write_scripts scripts
    (cd "$ROOT/bindings/go" && go run ./internal/build linux/arm64)

    export CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++
    HITMASK_RUST_TARGET=$ARM install_c
    cmake -S "$ROOT/bindings/c/tests" -B build -DCMAKE_PREFIX_PATH="$PREFIX" >/dev/null
    cmake --build build --parallel "$(nproc)" >/dev/null
    for program in c_static c_shared calls defaults floors views; do "${emulator[@]}" build/$program; done
    expect_replays "${emulator[@]}" build/replay
    cd "$ROOT/bindings/go"
    HITMASK_SCRIPTS=$WORK/scripts GOARCH=arm64 CGO_ENABLED=1 go test -exec "${emulator[*]}" .
}

(($#)) || set -- checkout targets workflow old_linux aarch64
for check in "$@"; do
    if ! declare -F "check_$check" >/dev/null; then
        echo "usage: $0 [checkout | targets | workflow | old_linux | aarch64]..." >&2
        exit 2
    fi
    rm -rf build "$PREFIX"
    ("check_$check")
    echo "$check: ok"
done
