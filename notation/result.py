"""How a game stands: won, lost, or still being played."""

from notation.language import _
from notation.syntax.names import Named


class Result(Named):
    """How a game stands. `Result.read` takes any spelling, or raises `ScorpionError`."""

    WON = "won"
    LOST = "lost"
    PLAYING = "playing"

    @staticmethod
    def _refusal(text: str) -> str:
        return _("{text} is not a result", text=text)
