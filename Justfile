# Race hitmask against its peers; with a git revision, also hold today's hitmask against that one's.
[positional-arguments]
compare *args:
    @crates/peers/compare.sh "$@"

# Draw the pictures of the README and the docs.
pictures:
    cargo run --quiet -p hitmask-cli --bin hitmask -- draw --skills docs/img/shapes.toml --out docs/img/shapes.svg
    cd examples/battle && cargo run --quiet -p hitmask-cli --bin hitmask -- draw --out ../../docs/img/battle.svg \
        --crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv \
        --cast 2 --cast 5 --cast 9 --cast 10 --cast 11
