#!/usr/bin/env bash
# playground-engine.sh [FILE]
#
# Builds the playground's WebAssembly module, by default in place of the committed one. That is committed so
# that installing the command needs only Rust.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/support.sh
source scripts/support.sh
need_wasm

package=(--package hitmask-playground --target wasm32-unknown-unknown --target-dir target/playground)
# The exports are compiled for WebAssembly alone, so no other lint sees them.
cargo clippy "${package[@]}" -- -D warnings
profile=('opt-level="s"' 'package.hitmask.opt-level=3' 'package.hitmask-replay.opt-level=3' 'lto="off"' 'panic="abort"' 'strip=true')
cargo rustc "${package[@]}" --crate-type cdylib --release "${profile[@]/#/--config=profile.release.}"
gzip --best --no-name <target/playground/wasm32-unknown-unknown/release/hitmask_playground.wasm >"${1:-web/playground/engine.wasm.gz}"
