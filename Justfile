# Race hitmask against its peers; with a git revision, also hold today's hitmask against that one's.
[positional-arguments]
compare *args:
    @crates/peers/compare.sh "$@"
