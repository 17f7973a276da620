"""Scorpion solitaire: the engine and the solver. Importing this loads neither Typer nor Rich.

The names in `__all__` are the public API. The modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, Step

__version__ = "3.0.0"
__all__ = [
    "Analysis",
    "Cause",
    "Chain",
    "Game",
    "Hint",
    "Judgement",
    "Odds",
    "Position",
    "Review",
    "SlipKind",
    "Solution",
    "Step",
    "Verdict",
    "chains",
    "ease",
    "guesses",
    "hint",
    "merge",
    "odds",
    "review",
    "solve",
]

if TYPE_CHECKING:
    from scorpion_cli.advice.findings import Cause, Review
    from scorpion_cli.advice.hints import Hint, hint, odds
    from scorpion_cli.advice.judging import Judgement
    from scorpion_cli.advice.lessons import SlipKind
    from scorpion_cli.advice.levels import ease
    from scorpion_cli.advice.losing_move import Analysis
    from scorpion_cli.advice.odds import Odds
    from scorpion_cli.advice.review import review
    from scorpion_cli.engine.guessing import guesses
    from scorpion_cli.engine.merging import merge
    from scorpion_cli.solver.chains import Chain, chains
    from scorpion_cli.solver.solution import Solution, Verdict, solve
else:
    # The solver is loaded on first use, so that a command which only replays starts fast.
    _MODULE_OF = {
        "Analysis": "advice.losing_move",
        "Cause": "advice.findings",
        "Chain": "solver.chains",
        "Hint": "advice.hints",
        "Judgement": "advice.judging",
        "Odds": "advice.odds",
        "Review": "advice.findings",
        "SlipKind": "advice.lessons",
        "Solution": "solver.solution",
        "Verdict": "solver.solution",
        "chains": "solver.chains",
        "ease": "advice.levels",
        "guesses": "engine.guessing",
        "hint": "advice.hints",
        "merge": "engine.merging",
        "odds": "advice.hints",
        "review": "advice.review",
        "solve": "solver.solution",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"scorpion_cli.{_MODULE_OF[name]}"), name)
