# shellcheck shell=bash
# shellcheck disable=SC2034
# What all scripts share. HITMASK_PROFILE is `release` unless it is set to `dev`. Nothing is installed on the
# machine unless HITMASK_INSTALL is `yes`.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PROFILE=${HITMASK_PROFILE:-release}
TARGET=${CARGO_TARGET_DIR:-$ROOT/target}
# Where cargo leaves the libraries.
BUILT=$TARGET/${PROFILE/#dev/debug}
# The scenes of each language's benchmark.
ZONES='small_zone zone realm'
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hitmask

# Ends the script with the command that would install something, or runs that command.
provide() {
    if [[ ${HITMASK_INSTALL:-no} != yes ]]; then
        echo "Something is missing. With HITMASK_INSTALL=yes, this would be run: $*"
        exit 1
    fi
    "$@"
} >&2

# Debian's packages. On another system, whatever stands for them is taken to be there.
need_debian() {
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    command -v dpkg-query >/dev/null || return 0
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    [[ ${HITMASK_INSTALL:-no} != yes ]] || "${as_root[@]}" apt-get update -qq >&2
    provide "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=900 install -y -qq --no-install-recommends "${missing[@]}"
}

# conda-forge's packages, in the folder $CACHE/NAME, whose programs are put on the PATH.
need_conda() {
    local folder=$CACHE/$1
    shift
    # Marked last, so that an install that was cut short is made again.
    if [[ ! -e $folder/.complete ]]; then
        [[ ${HITMASK_INSTALL:-no} != yes ]] || rm -rf "$folder"
        provide micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"
        touch "$folder/.complete"
    fi
    export PATH="$folder/bin:$PATH"
}

# A `cargo` that builds for WebAssembly with SIMD, and whose panics name no folder of this machine.
need_wasm() {
    local registry version=1.94.0 target=wasm32-unknown-unknown flags="-C target-feature=+simd128"
    if [[ -d $(rustc --print target-libdir --target $target) ]]; then
        :
    elif command -v micromamba >/dev/null; then
        need_conda "rust-wasm-$version" "rust=$version" "rust-std-$target=$version"
    else
        provide rustup target add $target
    fi
    (cd "$ROOT" && cargo fetch --quiet --target $target)
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do flags+=" --remap-path-prefix=$registry=crates"; done
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=$flags
}

# Builds the C interface and its tool into $BUILT.
build_native() {
    (cd "$ROOT" && cargo build --quiet --profile "$PROFILE" --package hitmask-ffi --package hitmask-ffi-tool)
}

# Writes battle.script and cookbook.script into a folder, after `build_native`.
write_scripts() {
    local example
    mkdir -p "$1"
    for example in battle cookbook; do
        "$BUILT/hitmask-ffi-tool" script "$ROOT/examples/$example" >"$1/$example.script"
    done
}

# Runs a benchmark on a file of ticks for each of these scenes, after `build_native`. It prints lines such as
# "bulk 120.5 us", and each gets its ratio to the same job in Rust, or else to Rust's tick.
race_against_rust() {
    local scene count folder
    folder=$(mktemp -d)
    for scene in $1; do
        count=200
        [[ $scene != realm ]] || count=20
        "$BUILT/hitmask-ffi-tool" ticks "$scene" "$folder/ticks" $count
        "$BUILT/hitmask-ffi-tool" time "$folder/ticks" 3 >"$folder/rust"
        "${@:2}" "$folder/ticks" >"$folder/ours"
        awk -v scene="$scene" 'NR == FNR { rust[$1] = $2; next }
            { rest = $0; sub(/^[^ ]+ [^ ]+ us/, "", rest)
              printf "%-11s %-12s %9.1f us %6.2f x rust%s\n", scene, $1, $2, $2 / rust[$1 in rust ? $1 : "tick"], rest }' \
            "$folder/rust" "$folder/ours"
    done
    rm -r "$folder"
}
