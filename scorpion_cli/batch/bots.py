"""The three kinds of bot: built in, a Python function, and a program."""

import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple, Protocol

from notation.errors import ScorpionError, quoted
from notation.language import _, language_code, sentences
from notation.layout import locate
from notation.moves import Move
from scorpion_cli.advice.ease import careless_moves
from scorpion_cli.advice.hints import hint
from scorpion_cli.batch.children import Child, SilenceError
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.referee import Choose, ForfeitError, Outcome, referee, too_slow
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position

_FUNCTION = re.compile(r"(?:[\w.]+|.+\.py):\w+")
_TIME_TO_START = 2  # seconds more for a program's first move
_TIME_TO_LOAD = 60  # for a function's module
_NAP = 0.005
_DEALS_AHEAD = 200


class Limits(NamedTuple):
    move_time: float
    max_moves: int


class Bot(Protocol):
    def play(self, deals: list[Deal]) -> Iterator[Outcome]: ...
    def stop(self) -> None: ...


def make_bot(name: str, limits: Limits, describe: Callable[[Game], object]) -> Bot:
    """`describe` gives the state that a program is sent."""
    if name in _BUILT_IN:
        return _BuiltIn(_BUILT_IN[name], limits)
    return (
        _Function(name, limits) if _FUNCTION.fullmatch(name) else _Program(name, limits, describe)
    )


def _careless(view: Position) -> Move | None:
    moves = careless_moves(view)
    return Random(view.line).choice(moves) if moves else None


def _greedy(view: Position) -> Move | None:
    """Turn a card up; or else empty a column; or else make the first move that is no shift."""

    def worth(move: Move) -> tuple[bool, bool]:
        place = locate(view.columns, move.card) if move.card else None
        return (place[1] == view.face_down[place[0]] > 0, not place[1]) if place else (False, False)

    return max(careless_moves(view), key=worth, default=None)


_BUILT_IN: dict[str, Choose] = {
    "first": lambda view: view.legal_moves[0],
    "careless": _careless,
    "greedy": _greedy,
    "hint": lambda view: hint(view).move,
}


class _BuiltIn(NamedTuple):
    choose: Choose
    limits: Limits

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        return (referee(deal.position(), self.choose, self.limits.max_moves) for deal in deals)

    def stop(self) -> None:
        pass


class _InAChild:
    def __init__(self, name: str, limits: Limits) -> None:
        self.name, self.limits = name, limits
        self.child: Child | None = None

    def start(self, command: list[str], nap: float = 0) -> Child:
        try:
            self.child = Child(command, nap)
        except (OSError, ValueError, IndexError) as error:
            raise self.cannot_start(getattr(error, "strerror", None) or error) from None
        return self.child

    def cannot_start(self, cause: object) -> ScorpionError:
        message = _(
            "the bot {name} cannot be started: {cause}", name=quoted(self.name), cause=cause
        )
        advice = _(
            "a bot is {names}, module:function, file.py:function, or a command",
            names=", ".join(_BUILT_IN),
        )
        return ScorpionError("bad-call", message, advice)

    def forfeit(self, outcome: Outcome) -> Outcome:
        """The bot is started afresh for its next game."""
        words = self.child.stop() if self.child else ""
        self.child = None
        reason = sentences(outcome.reason, words and _("its last words: {words}", words=words))
        return outcome._replace(reason=reason)

    def ended(self, child: Child) -> str:
        child.stop(grace=1)
        return _("it ended with status {status}", status=child.process.returncode)

    def stop(self) -> None:
        if self.child:
            self.child.stop(grace=0.5)
        self.child = None


class _Function(_InAChild):
    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        """Deals are sent ahead, so that the function never waits for the arena."""
        sent = 0
        for index, deal in enumerate(deals):
            if self.child is None or not self.child.is_running:
                sent = index
            child = self.child if self.child and self.child.is_running else self._load()
            for each in deals[sent : index + _DEALS_AHEAD]:
                child.send(json.dumps(each[:4]))
                sent += 1
            outcome = self._hear_game(child, deal)
            yield self.forfeit(outcome) if outcome.name == "forfeit" else outcome

    def _load(self) -> Child:
        host = [sys.executable, "-P", "-m", "scorpion_cli.batch.host"]
        child = self.start([*host, self.name, str(self.limits.max_moves), language_code()], _NAP)
        with suppress(SilenceError):
            if child.hear(_TIME_TO_LOAD) == "ready":
                return child
        raise self.cannot_start(child.stop(grace=1) or too_slow(_TIME_TO_LOAD))

    def _hear_game(self, child: Child, deal: Deal) -> Outcome:
        moves: list[str] = []
        try:
            while (line := child.hear(self.limits.move_time + _NAP)) is not None:
                if line.startswith("["):
                    return Outcome(*json.loads(line))._replace(moves=tuple(moves))
                moves.append(line)
            reason = self.ended(child)
        except SilenceError:
            reason = too_slow(self.limits.move_time)
        position = deal.position()
        for move in moves:
            position = position.play(move).position
        return Outcome("forfeit", tuple(moves), position.score, 0, reason)


class _Program(_InAChild):
    def __init__(self, name: str, limits: Limits, describe: Callable[[Game], object]) -> None:
        super().__init__(name, limits)
        self.describe = describe

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        for deal in deals:
            game = Game.from_position(deal.position())  # which has no seed to give away
            outcome = referee(
                game.position, partial(self._ask, game), self.limits.max_moves, game.play
            )
            if self.child and outcome.name in ("won", "lost"):
                self.child.send(json.dumps(self.describe(game)))
            yield self.forfeit(outcome) if outcome.name == "forfeit" else outcome

    def _ask(self, game: Game, view: Position) -> str | None:
        child, seconds = self.child, self.limits.move_time
        if child is None or not child.is_running:
            child, seconds = self.start(self._command()), seconds + _TIME_TO_START
        child.send(json.dumps(self.describe(game)))
        try:
            answer = child.hear(seconds)
        except SilenceError:
            raise ForfeitError(too_slow(self.limits.move_time)) from None
        if answer is None:
            raise ForfeitError(self.ended(child))
        return None if answer.lower() == "resign" else answer[:100]

    def _command(self) -> list[str]:
        try:
            words = shlex.split(self.name, posix=os.name != "nt")
        except ValueError as error:
            raise self.cannot_start(error) from None
        return [word.strip('"') for word in words] if os.name == "nt" else words
