#!/usr/bin/env bash
# compare.sh [REVISION] [SCENE...] [FLAG...]
#
# Runs the comparison. With a revision, builds that too, runs the two alternately RUNS times (2),
# and prints what changed. Scenes and flags go to both, but for scenes that the revision lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
today=$target/release/hitmask-peers

cargo build --release -p hitmask-peers
if ! revision=$(git rev-parse --quiet --verify --end-of-options "${1:-}^{commit}"); then
    exec "$today" "$@"
fi
shift

scratch=$(mktemp -d)
trap 'git worktree remove --force "$scratch/tree"; rm -rf "$scratch"' EXIT
git worktree add --quiet --detach "$scratch/tree" "$revision"
# A folder of its own, which keeps the peers built for next time and leaves today's build alone.
(cd "$scratch/tree" && cargo build --release -p hitmask-peers --target-dir "$target/earlier")
earlier=$target/earlier/release/hitmask-peers

# The scenes of a build, one a line: the first list of values in its help.
scenes_of() { "$1" -h | sed -n 's/.*\[possible values: \(.*\)\]/\1/p' | sed -n '1s/, /\n/gp'; }
old_scenes=$(scenes_of "$earlier")
all_scenes=$(scenes_of "$today")
named=() flags=()
for argument in "$@"; do
    if grep -qxF -- "$argument" <<<"$all_scenes"; then named+=("$argument"); else flags+=("$argument"); fi
done
[ ${#named[@]} -gt 0 ] || mapfile -t named <<<"$all_scenes"
scenes=()
for scene in "${named[@]}"; do
    if grep -qxF "$scene" <<<"$old_scenes"; then
        scenes+=("$scene")
    else
        echo "Leaving out $scene, which the earlier revision lacks" >&2
    fi
done
[ ${#scenes[@]} -gt 0 ] || { echo "error: no scene is left to compare" >&2; exit 2; }

for run in $(seq "${RUNS:-2}"); do
    echo "Run $run of ${RUNS:-2}" >&2
    "$earlier" "${scenes[@]}" "${flags[@]}" --format csv >"$scratch/before-$run.csv"
    "$today" "${scenes[@]}" "${flags[@]}" --format csv >"$scratch/after-$run.csv"
done
"$today" change --before "$scratch"/before-*.csv --after "$scratch"/after-*.csv
