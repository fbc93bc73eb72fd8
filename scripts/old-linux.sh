#!/usr/bin/env bash
# Runs a command with gcc 9, binutils 2.35 and glibc 2.28 in place of the machine's, so that the native libraries
# that it builds load on any Linux since 2018. The packages of a release are all built this way.
set -euo pipefail
# shellcheck source=scripts/support.sh
source "$(dirname "$0")/support.sh"

if (($# == 0)); then
    echo "usage: $0 COMMAND...    such as bindings/c/install ~/.local" >&2
    exit 2
fi
machine=$(uname -m)
platform=linux-${machine/x86_64/64}
need_conda gcc9 "gcc_impl_$platform=9" "binutils_impl_$platform=2.35" "sysroot_$platform=2.28"
tools=$CACHE/gcc9/bin/$machine-conda-linux-gnu

# The tools under their plain names, which is how the packages' builds look for them.
plain=$CACHE/gcc9/plain
mkdir -p "$plain"
for tool in ar ld nm objcopy ranlib strip; do ln -sf "$tools-$tool" "$plain/$tool"; done
# conda's own specs would write this machine's folder into each library's search path.
printf '*link_libgcc:\n%%D\n\n' >"$plain/specs"
printf '#!/bin/sh\nexec "%s" -specs="%s" "$@"\n' "$tools-gcc" "$plain/specs" >"$plain/gcc"
chmod +x "$plain/gcc"
ln -sf gcc "$plain/cc"

# Cargo links anew only if it is told of the other linker. OLD_GLIBC lets a test load what was built.
exec env PATH="$plain:$PATH" CC="$plain/gcc" "CARGO_TARGET_${machine^^}_UNKNOWN_LINUX_GNU_LINKER=$plain/gcc" \
    OLD_GLIBC="$CACHE/gcc9/$machine-conda-linux-gnu/sysroot/lib64" "$@"
