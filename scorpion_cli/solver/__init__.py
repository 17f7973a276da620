"""Whether a position can be won, how, and what to play when not every card is seen."""

# The default budget of a search. It stands here so that `--help` need not load the solver.
MAX_NODES = 1_000_000

# Starts each comment that the solver writes into a record.
NOTE_MARK = " solver: "
