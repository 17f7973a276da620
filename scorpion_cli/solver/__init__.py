"""Whether a position can be won with every card seen, how, and why not."""

# How many positions a search may visit by default. It is here so that `--help` need not load the
# solver.
MAX_NODES = 1_000_000
