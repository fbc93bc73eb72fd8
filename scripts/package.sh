#!/usr/bin/env bash
# Uses the committed project as a stranger would, outside the checkout: runs the tests and examples
# of the packaged crates, and installs the command and depends on the library, both from those and
# from a git URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "$root"/{crates/*,web}/LICENSE-*' EXIT
export CARGO_TARGET_DIR="$root/target/stranger"

crates=(hitmask-tables hitmask hitmask-replay hitmask-playground hitmask-scenes hitmask-web hitmask-cli hitmask-ffi)
# A package holds only its own folder.
for folder in "$root"/{crates/*,web}; do cp "$root"/LICENSE-* "$folder"; done
(cd "$root" && cargo package --quiet --no-verify --allow-dirty "${crates[@]/#/--package=}")
version=$(cd "$root" && cargo pkgid -p hitmask | sed 's/.*[#@]//')
cd "$scratch"

# The unpacked crates stand in for the registry. As one workspace, they share one build.
mkdir packaged
{
    printf '[workspace]\nmembers = ["hitmask-*"]\nresolver = "3"\n'
    printf '[profile.dev]\nopt-level = 1\ndebug = false\n[patch.crates-io]\n'
    for crate in "${crates[@]}"; do
        # Packaged files all have one date, by which cargo would take an earlier build for current.
        tar xmf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C packaged
        test -s "packaged/$crate-$version/LICENSE-MIT" -a -s "packaged/$crate-$version/LICENSE-APACHE"
        [[ $crate == hitmask-cli || $crate == hitmask-ffi ]] || echo "$crate.path = '$crate-$version'"
    done
} >packaged/Cargo.toml
cp "$root/Cargo.lock" packaged
library=$scratch/packaged/hitmask-$version
(cd packaged && cargo test --quiet --workspace && cargo build --quiet --workspace --examples)
for example in ecs_server siege tutorial zone_thread; do
    "$CARGO_TARGET_DIR/debug/examples/$example" >/dev/null
done

cargo install --quiet --debug --root from-crates --path "packaged/hitmask-cli-$version"
cargo install --quiet --debug --root from-git --git "file://$root" hitmask-cli
for source in from-crates from-git; do
    (cd "$library/examples/battle" && "$scratch/$source/bin/hitmask" run --format csv \
        --crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv) >"$source.csv"
done
cmp from-crates.csv from-git.csv
echo "the command gives $(grep -c ',hit,' from-git.csv) hits from both sources"

for source in "path = '$library'" "git = 'file://$root'"; do
    rm -rf server && cargo new --quiet server
    printf 'glam = "0.33"\nhecs = "0.11"\nhitmask = { %s }\n' "$source" >>server/Cargo.toml
    cp "$library/examples/ecs_server.rs" server/src/main.rs
    cargo run --quiet --manifest-path server/Cargo.toml \
        --config "patch.crates-io.hitmask-tables.path='$scratch/packaged/hitmask-tables-$version'"
done
