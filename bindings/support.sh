# shellcheck shell=bash
# shellcheck disable=SC2034
# What the scripts of all packages share. HITMASK_PROFILE is `release` unless it is set to `dev`.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PROFILE=${HITMASK_PROFILE:-release}
TARGET=${CARGO_TARGET_DIR:-$ROOT/target}
# Where cargo leaves the libraries.
BUILT=$TARGET/${PROFILE/#dev/debug}
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/hitmask

# Installs those of these Debian packages that are missing.
need_debian() {
    local installed
    # The query fails for a package that it has never heard of.
    installed=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) || true
    ((installed < $#)) || return 0
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get -o DPkg::Lock::Timeout=900 install -y -qq --no-install-recommends "$@"
} >&2

# Installs conda-forge's packages once into the folder $CACHE/NAME, and puts its programs on the PATH.
need_conda() {
    local folder=$CACHE/$1
    shift
    # Marked last, so that an install that was cut short is made again.
    if [[ ! -e "$folder/.complete" ]]; then
        rm -rf "$folder"
        micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@" >&2
        touch "$folder/.complete"
    fi
    export PATH="$folder/bin:$PATH"
}

# Builds the C interface and its tool, and any further crates, into $BUILT.
build_native() {
    local crate packages=()
    for crate in hitmask-ffi hitmask-ffi-tool "$@"; do packages+=(--package "$crate"); done
    (cd "$ROOT" && cargo build --quiet --profile "$PROFILE" "${packages[@]}")
}

# Writes battle.script and cookbook.script into a folder, after `build_native`.
write_scripts() {
    local example
    mkdir -p "$1"
    for example in battle cookbook; do
        "$BUILT/hitmask-ffi-tool" script "$ROOT/examples/$example" >"$1/$example.script"
    done
}
