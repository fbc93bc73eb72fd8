#!/usr/bin/env bash
# compare.sh [REVISION] [SCENE...] [FLAG...]
#
# Runs the comparison. With a revision, builds that too, runs the two alternately RUNS times (2),
# and prints what changed. Scenes and flags go to both.
set -euo pipefail
cd "$(dirname "$0")/../.."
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

for run in $(seq "${RUNS:-2}"); do
    echo "Run $run of ${RUNS:-2}" >&2
    "$earlier" "$@" --format csv >"$scratch/before-$run.csv"
    "$today" "$@" --format csv >"$scratch/after-$run.csv"
done
"$today" change --before "$scratch"/before-*.csv --after "$scratch"/after-*.csv
