"""How much work a piece of advice may take.

Advice rests on guesses at the hidden cards, and on a search of each guess. A guess is one way that
those cards could lie, and a plan is the moves up to the next card that turns up. A larger budget
gives surer figures, and takes longer. Work is counted in guesses and in the positions that a search
visits, and never in seconds, so that the same question gets the same answer on every machine.
"""

from typing import NamedTuple

from scorpion_cli.solver import MAX_NODES


class Budget(NamedTuple):
    guesses: int = 160
    """The best plan, and a move's mark such as `?`, rest on this many winnable guesses."""
    guesses_if_close: int = 400
    """This many are taken where every plan loses some, or a move is close to another mark."""
    guesses_at_first: int = 64
    """This many are enough for a move that is plainly not bad, or whose odds are only shown."""
    guesses_if_safe: int = 24
    """This many are enough to judge a build that cannot lose any of them."""
    guesses_for_safety: int = 200
    """A plan is hinted with no search if it is safe in this many guesses, winnable or not."""
    fewest_guesses_for_a_mark: int = 25
    standard_errors: float = 2
    """A gap between two plans is trusted this many standard errors from a mark's threshold."""

    draws_for_a_chance: int = 340
    """The chance to win is the share of at most this many guesses that can be won."""
    draws_for_no_chance: int = 800
    """This many guesses must all be lost before the chance is given as 0."""

    nodes_for_a_guess: int = 50_000
    nodes_for_a_plan: int = 1_000_000

    # Where an empty column takes any card, or the stock may be dealt early, even a long search
    # seldom proves a loss. Such rules are called slow here, and these smaller limits hold.
    nodes_for_a_slow_guess: int = 400
    nodes_for_all_slow_guesses: int = 8000
    nodes_for_a_slow_plan: int = 12_000
    nodes_for_an_exact_slow_plan: int = 60_000
    """This limit holds where the hidden cards are so few that every guess is tried."""
    nodes_for_a_slow_review: int = MAX_NODES
    """After this many positions, a review judges only the move that lost the game."""

    nodes_for_a_deal: int = 1_000_000
    """The limit on finding a deal for `--fair` or `--level`: five to ten seconds' work."""
    unwinnable_deals: int = 30_000
    """The search for a deal is given up after this many unsuitable ones in a row."""
    careless_games: int = 200
    """A deal's ease is the share that is won of this many games of random moves."""


_usual = Budget()


def or_usual(budget: Budget | None) -> Budget:
    """Give the budget that was passed in, or else the one that every command works with."""
    return _usual if budget is None else budget
