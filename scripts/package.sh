#!/usr/bin/env bash
# Uses the committed project as a stranger would, outside the checkout: installs the command and
# depends on the library, both from the packaged crates and from a git URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="$root/target/stranger"

crates=(hitmask-tables hitmask hitmask-replay hitmask-playground hitmask-scenes hitmask-cli)
(cd "$root" && cargo package --quiet "${crates[@]/#/--package=}")
version=$(cd "$root" && cargo pkgid -p hitmask | sed 's/.*[#@]//')
cp -r "$root/examples/battle" "$scratch"
cd "$scratch"

# The unpacked crates stand in for the registry.
patches=()
for crate in "${crates[@]}"; do
    tar xf "$CARGO_TARGET_DIR/package/$crate-$version.crate"
    test -s "$crate-$version/LICENSE-MIT" -a -s "$crate-$version/LICENSE-APACHE"
    [ "$crate" = hitmask-cli ] ||
        patches+=(--config "patch.crates-io.$crate.path='$scratch/$crate-$version'")
done
cargo install --quiet --debug --root from-crates --path "hitmask-cli-$version" "${patches[@]}"
cargo install --quiet --debug --root from-git --git "file://$root" hitmask-cli
for source in from-crates from-git; do
    "$source/bin/hitmask" run --format csv --crowd battle/crowd.csv --skills battle/skills.toml \
        --casts battle/casts.csv --moves battle/moves.csv >"$source.csv"
done
cmp from-crates.csv from-git.csv
echo "the command gives $(grep -c ',hit,' from-git.csv) hits from both sources"

for source in "path = '$scratch/hitmask-$version'" "git = 'file://$root'"; do
    rm -rf server && cargo new --quiet server
    printf 'glam = "0.33"\nhecs = "0.11"\nhitmask = { %s }\n' "$source" >>server/Cargo.toml
    cp "$root/examples/ecs_server.rs" server/src/main.rs
    cargo run --quiet --manifest-path server/Cargo.toml "${patches[@]:0:2}"
done
