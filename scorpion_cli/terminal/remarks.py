"""What a terminal game says unasked, and what it knows of the player's other games."""

from contextlib import suppress
from itertools import islice

from notation.errors import ScorpionError
from notation.language import _
from notation.variants import Result, Variant
from scorpion_cli.advice.ease import Level, ease
from scorpion_cli.advice.finishing import sure_win
from scorpion_cli.advice.review import diagnose
from scorpion_cli.collection.query import Entry
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.position import Position
from scorpion_cli.render import game_list
from scorpion_cli.solver.explain import find_knot
from scorpion_cli.storage.saved import saved_games
from scorpion_cli.storage.stats import Stats, gather
from scorpion_cli.terminal import under_board

_LISTED_GAMES = 15  # by `games` at the prompt
_MAX_NODES = 30_000  # small, since the search at the end of a game runs unasked


class Remarks:
    def __init__(self) -> None:
        self.level: Level | None = None
        self._tips: set[str] = set()  # those already given: each is given only once
        self._last: Position | None = None  # the position last remarked on
        self._end: list[str] = []
        self._is_dead = False

    def start(self, game: Game, is_sure_win: bool) -> None:
        """Only a deal that was picked as winnable has a level: of any other it would mislead."""
        self.level = Level.of(ease(game.start)) if is_sure_win else None
        self._last, self._is_dead = None, False

    def about(self, game: Game, seconds: int, has_answer: bool) -> list[str]:
        """The end of a game is told again, unless an answer needs the room."""
        position = game.position
        is_new, self._last = position != self._last, position
        if game.status is not Result.PLAYING:
            if is_new:
                self._end = [_ending(game, seconds)]
            return self._end if is_new or not has_answer else []
        if not is_new:
            return []
        why_lost = dead_end(game)
        was_dead, self._is_dead = self._is_dead, bool(why_lost)
        if why_lost:
            return [] if was_dead else [why_lost]
        if sure_win(position):
            return [_("This game is certain to be won: type finish to play it out.")]
        tip = under_board.tip(position.masked())
        is_news = tip and tip not in self._tips
        self._tips.add(tip)
        return [tip] if is_news else []


def dead_end(game: Game, in_full: bool = False) -> str:
    """Why the face-up cards alone prove the game lost, if they do. No hidden card is named."""
    knot = find_knot(game.position.masked()) if game.status is Result.PLAYING else None
    if knot is None:
        return ""
    earlier = enumerate(reversed(game.steps[:-1]), 1)
    back = next((count for count, step in earlier if not find_knot(step.position.masked())), None)
    return under_board.dead_end(knot.reason if in_full else knot.cause, back)


def _ending(game: Game, seconds: int) -> str:
    can_diagnose = game.status is Result.LOST and not has_unknown_cards(game.position)
    found = diagnose(game, _MAX_NODES).worded() if can_diagnose else None
    return under_board.ending(game, seconds, results().get(game.position.variant), found)


def history(width: int) -> str:
    latest = enumerate(islice(saved_games(_ignore_warning), _LISTED_GAMES), 1)
    rows = (Entry(f"@{number}", 1, saved.game).row() for number, saved in latest)
    return "".join(game_list.table(rows, (), width)).strip() or _("No game is saved yet.")


def results() -> dict[Variant, Stats]:
    with suppress(ScorpionError):
        return gather(saved_games(_ignore_warning, latest_first=False))
    return {}


def _ignore_warning(warning: str) -> None:
    """`scorpion stats` reports a damaged file; a game is not interrupted for one."""
