#!/usr/bin/env bash
# Lints and type-checks the viewer and the playground, and tests them in headless Chromium. The playground is
# also tested in Firefox, with a module that is built here and must give the same answers as the committed one.
set -euo pipefail
cd "$(dirname "$0")/../web"
# shellcheck source=scripts/support.sh
source ../scripts/support.sh

[[ -n "${CHROMIUM:-}" ]] || command -v chromium >/dev/null || need_debian chromium
[[ -n "${FIREFOX:-}" ]] || command -v firefox-esr >/dev/null || need_debian firefox-esr
command -v npm >/dev/null || need_debian nodejs npm
npm ci --ignore-scripts --no-audit --no-fund
for script in lint types test-viewer test-playground; do
    npm run --silent $script
done
fresh=$ROOT/target/playground/engine.wasm.gz
../scripts/playground-engine.sh "$fresh"
BROWSER=firefox HITMASK_ENGINE=$fresh npm run --silent test-playground
