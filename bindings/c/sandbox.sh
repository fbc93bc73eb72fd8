# shellcheck shell=bash
# For the checks and benchmarks of C, C++, C#, Go and Lua: builds the tool, and enters $WORK, a folder
# outside the checkout that goes when the script ends.

# shellcheck source=scripts/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/support.sh"
build_native

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
PREFIX=$WORK/prefix
cd "$WORK" || exit

# Installs the C library into $PREFIX, as a user would.
install_c() {
    "$ROOT/bindings/c/install" "$WORK/staged" >/dev/null
    # Nothing may depend on where it was installed.
    mv "$WORK/staged" "$PREFIX"
}

# Prints the first block of code in a language from a Markdown file.
first_block() {
    awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$2"
}

# Runs a command, which must succeed and print this text.
expect_output() {
    local expected=$1 found
    shift
    found=$("$@")
    diff <(echo "$expected") <(echo "$found")
}

# Runs a page's zone, which must print the page's text and write a recording.
expect_page() {
    rm -f zone.recording
    expect_output "$(first_block text "$1")" "${@:2}"
    test -s zone.recording
}

# Runs a replayer on each script. It must also notice an event and a hit that were changed.
expect_replays() {
    local script change
    write_scripts scripts
    for script in scripts/*.script; do
        expect_output "$(grep -c '^event ' "$script") events" "$@" "$script"
    done
    # shellcheck disable=SC2016
    for change in '$1 == "event" { $NF = "0.5" } 1' '$1 == "hits" { $3 = 123456 } 1'; do
        awk "$change" scripts/battle.script >changed.script
        if "$@" changed.script >replayed 2>&1 || ! grep -q differs replayed; then
            echo "the replayer missed this change: $change" >&2
            return 1
        fi
    done
}
