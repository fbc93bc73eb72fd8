# shellcheck shell=bash
# Source this to get a `cargo` that builds for wasm32-unknown-unknown, with SIMD:
#
#     . scripts/wasm-toolchain.sh
#
# With micromamba, conda-forge's Rust is installed once under ~/.cache/hitmask and put first on the
# PATH. Without it, rustup adds the target to the toolchain in use.

wasm_toolchain() {
    local version=1.94.0
    local folder="${XDG_CACHE_HOME:-$HOME/.cache}/hitmask/rust-wasm-$version"
    if ! command -v micromamba >/dev/null; then
        rustup target add wasm32-unknown-unknown
        return
    fi
    # Marked last, so that an install that was cut short is made again.
    if [[ ! -e "$folder/.complete" ]]; then
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge \
            "rust=$version" "rust-std-wasm32-unknown-unknown=$version" >&2 || return
        touch "$folder/.complete"
    fi
    export PATH="$folder/bin:$PATH"
}

wasm_toolchain || return
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128"
