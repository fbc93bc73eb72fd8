#!/usr/bin/env bash
# Runs rustc, without coverage for `csv_core`. That builds its automaton anew for each reader, and
# tracing those comparisons would take most of the time of an input that is a table.
set -euo pipefail

arguments=()
for argument in "$@"; do
    if [[ ${CARGO_CRATE_NAME:-} != csv_core || $argument != *passes=sancov* ]]; then
        arguments+=("$argument")
    fi
done
exec "${arguments[@]}"
