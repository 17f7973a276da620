"""Whether a position can be won with every card seen, how, and why not."""

# The default budget of a search. It stands here so that `--help` need not load the solver.
MAX_NODES = 1_000_000
