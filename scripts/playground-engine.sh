#!/usr/bin/env bash
# Rebuilds the playground's WebAssembly module. It is committed, so that installing the command
# needs no toolchain for it. With --check, only says whether it was built from today's sources.
set -euo pipefail
cd "$(dirname "$0")/.."
module=crates/cli/src/playground/engine.wasm.gz
stamp=crates/cli/src/playground/engine.stamp
package=(--package hitmask-playground --target wasm32-unknown-unknown)

# Of all that goes into the module. Unlike the module's bytes, it is the same on every machine.
sources_hash() {
    {
        find src crates/{playground,replay,tables}/src -name '*.rs' -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
        sha256sum scripts/playground-engine.sh scripts/wasm-toolchain.sh
        cargo tree --quiet "${package[@]}" --edges normal,no-proc-macro --prefix none --format '{p} {f}' |
            sed 's/ ([^)]*)//g' | LC_ALL=C sort -u
    } | sha256sum | cut -d' ' -f1
}

describe() {
    echo "sources $1"
    echo "module $(sha256sum <"$module" | cut -d' ' -f1)"
}

sources=$(sources_hash)
if [[ "${1:-}" == --check ]]; then
    describe "$sources" | cmp --silent - "$stamp" && exit
    echo "$module is out of date: run scripts/playground-engine.sh, and commit what it writes" >&2
    exit 1
fi

# shellcheck source=scripts/wasm-toolchain.sh
. scripts/wasm-toolchain.sh
cargo fetch --quiet --target wasm32-unknown-unknown
# The messages of panics name source files, and must not name this machine's folders.
for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS+=" --remap-path-prefix=$registry=crates"
done
profile=('opt-level="s"' 'package.hitmask.opt-level=3' 'package.hitmask-replay.opt-level=3' 'lto="off"' 'panic="abort"' 'strip=true')
cargo rustc "${package[@]}" --crate-type cdylib --release --target-dir target/playground \
    "${profile[@]/#/--config=profile.release.}"
gzip --best --no-name <target/playground/wasm32-unknown-unknown/release/hitmask_playground.wasm >"$module"
describe "$sources" >"$stamp"
echo "$module: $(wc -c <"$module") bytes"
