"""Whether a position can be won with every card seen, how, and why not."""

# The default budget of a search. It stands here so that `--help` need not load the solver.
MAX_NODES = 1_000_000

# Starts each comment that the solver writes into a record.
NOTE_MARK = " solver: "
# Starts a lesson, which only a later review replaces.
LESSON_MARK = " solver: lesson: "
# Starts the moves that would have won, in the place of the one that lost.
WIN_MARK = " solver: the win from there: "
