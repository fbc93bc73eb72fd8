# Race hitmask against its peers; with a git revision, also hold today's hitmask against that one's.
[positional-arguments]
compare *args:
    @scripts/compare.sh "$@"

# Draw the pictures of the README and the docs.
pictures:
    cargo run --quiet -p hitmask-cli --bin hitmask -- draw --skills docs/img/shapes.toml --out docs/img/shapes.svg
    cd examples/battle && cargo run --quiet -p hitmask-cli --bin hitmask -- draw --out ../../docs/img/battle.svg \
        --crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv \
        --cast 2 --cast 5 --cast 9 --cast 10 --cast 11
    cd docs/img/floors && cargo run --quiet -p hitmask-cli --bin hitmask -- draw --out ../floors.svg --width 800 \
        --crowd crowd.csv --skills skills.toml --casts casts.csv --mesh terrace.obj --clearance 0.5 --plane xy
    cargo run --quiet --release --example siege --features files,maps,snapshot -- target/siege.recording
    cargo run --quiet -p hitmask-cli --bin hitmask -- draw --recording target/siege.recording --cast 14209 --width 800 --out docs/img/complaint.svg
    mkdir -p docs/img/cookbook
    cd examples/cookbook && for label in $(tail -n +2 casts.csv | cut -d, -f1); do \
        cargo run --quiet -p hitmask-cli --bin hitmask -- draw --out ../../docs/img/cookbook/$label.svg \
            --crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv --walls walls.csv \
            --cast $label --width 600 || exit 1; \
    done

# Rebuild the playground's WebAssembly module. Commit it when what it does has changed.
playground:
    scripts/playground-engine.sh

# Everything that CI checks. It installs nothing, and says what is missing.
check:
    HITMASK_INSTALL=no .ci/run

# The scan scenes under criterion, growth, memory, and what each feature costs.
bench:
    cargo bench -p hitmask-peers --bench scans
    cargo bench -p hitmask --bench growth --bench memory
    cargo bench -p hitmask --features snapshot --bench ratios

# A million ticks, in which heap and tick time must stay flat.
soak:
    cargo bench -p hitmask --features files,maps,snapshot --bench soak

# The tests under qemu, on an x86-64 without AVX and on aarch64; `just cross golden` for the hashes alone.
cross *filter:
    scripts/cross.sh {{filter}}

# Fuzz each target for this long. Needs cargo-fuzz. Only the C interface has `unsafe`, and valgrind checks that.
fuzz seconds="180":
    for target in $(cargo fuzz list); do \
        mkdir -p fuzz/corpus/$target && \
        RUSTC_WRAPPER="$PWD/fuzz/rustc_wrapper.sh" \
        cargo fuzz run --sanitizer none --debug-assertions -O $target fuzz/corpus/$target $(find fuzz/seeds -maxdepth 1 -name $target) -- \
            $(find fuzz/dictionaries -name $target.dict | sed 's/^/-dict=/') -max_total_time={{seconds}} -timeout=10 -close_fd_mask=2 || exit 1; \
    done

# Break the kernels, the index and the flights in many ways, and list what no test notices. Needs cargo-mutants.
mutants *args:
    cargo mutants {{args}}

# Package the crates, and use them from outside the checkout.
package:
    scripts/package.sh

# Build with the oldest Rust that is promised. Needs that toolchain.
msrv:
    cargo +$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml) check --all-features

# Hold the library's API against that of a git revision. Needs cargo-semver-checks.
semver revision:
    cargo semver-checks -p hitmask --all-features --release-type minor --baseline-rev {{revision}}
