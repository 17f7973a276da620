"""What a terminal game says unasked, and what it knows of the player's other games."""

from contextlib import suppress
from itertools import islice

from notation.errors import ScorpionError
from notation.language import _
from notation.layout import is_opening
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level, ease
from scorpion_cli.advice.finishing import sure_win
from scorpion_cli.collection.query import Entry
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.render import game_list
from scorpion_cli.render.stats_table import stats_table
from scorpion_cli.storage.saved import saved_games
from scorpion_cli.storage.stats import Stats, gather
from scorpion_cli.terminal import under_board

_LATEST = 15  # saved games that `games` lists at the prompt


class Remarks:
    def __init__(self) -> None:
        self.level: Level | None = None
        self._tips: set[str] = set()  # each is said once in a sitting
        self._last: Position | None = None  # the position last remarked on
        self._end: list[str] = []
        self._is_dead = False

    def start(self, game: Game) -> None:
        start = game.start
        is_deal = is_opening(start.layout, start.rules) and not has_unknown_cards(start)
        self.level = Level.of(ease(start)) if is_deal else None
        self._last, self._is_dead = None, False

    def about(self, game: Game, seconds: int) -> list[str]:
        position = game.position
        is_new, self._last = position != self._last, position
        if game.status is not Result.PLAYING:
            if is_new:
                self._end = [under_board.ending(game, seconds, _results().get(position.variant))]
            return self._end
        if not is_new:
            return []
        dead_end = under_board.dead_end(game)
        was_dead, self._is_dead = self._is_dead, bool(dead_end)
        if dead_end:
            return [] if was_dead else [dead_end]
        if sure_win(position):
            return [_("This game is certain to be won: type finish to play it out.")]
        tip = under_board.tip(position.masked())
        is_news = tip and tip not in self._tips
        self._tips.add(tip)
        return [tip] if is_news else []


def results() -> str:
    return stats_table(_results())


def history(width: int) -> str:
    latest = enumerate(islice(saved_games(_pass_over), _LATEST), 1)
    rows = (Entry(f"@{number}", 1, saved.game).row() for number, saved in latest)
    return "".join(game_list.table(rows, (), width)).strip() or _("No game is saved yet.")


def _results() -> dict[Variant, Stats]:
    with suppress(ScorpionError):
        return gather(saved_games(_pass_over, latest_first=False))
    return {}


def _pass_over(warning: str) -> None:
    """A damaged file is told of by `scorpion stats`, not in the middle of a game."""
