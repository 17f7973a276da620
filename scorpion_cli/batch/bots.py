"""One game of a bot by the arena's rules. A bot is built in, a Python function, or a program."""

import json
import os
import re
import shlex
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from random import Random
from typing import NamedTuple

from notation import Move, Result, ScorpionError
from notation.errors import bad_call, quoted
from notation.language import _, decimal, language_code, ngettext, sentences
from notation.layout import locate
from notation.syntax.escapes import visible_lines
from scorpion_cli.advice.chain_play import chain_move
from scorpion_cli.advice.dealing import careless_moves
from scorpion_cli.advice.hints import hinted_move
from scorpion_cli.batch.children import Child
from scorpion_cli.batch.deals import Deal
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position, can_go_back
from scorpion_cli.storage.files import system_error

Choose = Callable[[Position], Move | str | None]  # None resigns
_move_text = cache(str)
_FUNCTION = re.compile(r"(?:[\w.]+|.+\.py):\w+")
_START_SECONDS = 2  # added to the time for a program's first move
_IMPORT_SECONDS = 60  # for importing a function's module
_READ_PAUSE_SECONDS = 0.005
_DEALS_AHEAD = 200


class ForfeitError(Exception):
    """The bot forfeits the game. The error's text is the reason."""


class Outcome(NamedTuple):
    name: str  # won, lost, resigned or forfeit
    moves: tuple[str, ...]
    score: int
    seconds: float  # the bot's thinking time
    reason: str | None = None


def referee(
    position: Position, choose: Choose, max_moves: int, on_move: Callable[[str], object] = len
) -> Outcome:
    moves: list[str] = []
    seconds, clock = 0.0, time.perf_counter
    while (status := position.status) is Result.PLAYING:
        try:
            if len(moves) >= max_moves:
                reason = ngettext(
                    "the game was not over after {count} move",
                    "the game was not over after {count} moves",
                    max_moves,
                )
                raise ForfeitError(reason)
            view, start = position.masked(), clock()
            move = choose(view)
            seconds += clock() - start
            if move is None or (isinstance(move, str) and move.lower() == "resign"):
                return Outcome("resigned", tuple(moves), position.score, seconds)
            try:
                step = position.play(move)
            except ScorpionError as error:
                reason = _("its move was refused: {reason}", reason=error.message)
                raise ForfeitError(reason) from None
        except ForfeitError as forfeit:
            return Outcome("forfeit", tuple(moves), position.score, seconds, str(forfeit))
        position = step.position
        moves.append(_move_text(step.move))
        on_move(moves[-1])
    return Outcome(str(status), tuple(moves), position.score, seconds)


def too_slow(seconds: float) -> str:
    return _("it gave no move within {seconds} s", seconds=decimal(seconds, "g"))


class Limits(NamedTuple):
    move_time: float
    max_moves: int


def _first(view: Position) -> Move | None:
    return next((move for move in view.legal_moves if not can_go_back(view, move)), None)


def _careless(view: Position) -> Move | None:
    moves = careless_moves(view)
    return Random(view.line).choice(moves) if moves else None


def _greedy(view: Position) -> Move | None:
    """Prefers a move that turns up a card, then one that empties a column, then the first."""

    def worth(move: Move) -> tuple[bool, bool]:
        place = locate(view.columns, move.card) if move.card else None
        return (place[1] == view.face_down[place[0]] > 0, not place[1]) if place else (False, False)

    return max(careless_moves(view), key=worth, default=None)


BUILT_IN: dict[str, Choose] = {
    "first": _first,
    "careless": _careless,
    "greedy": _greedy,
    "chain": chain_move,
    "hint": hinted_move,
}


def _pass_on(text: str) -> None:
    """What a bot has printed for whoever debugs it."""
    with suppress(OSError, ValueError):
        sys.stderr.write(visible_lines(text) if sys.stderr.isatty() else text)
        sys.stderr.flush()


class Bot:
    """A built-in bot, and what the two kinds that are processes share."""

    def __init__(self, name: str, limits: Limits, describe: Callable[[Game], object]) -> None:
        """`describe` gives the state that a program is sent."""
        self.name, self.limits, self.describe = name, limits, describe
        self.child: Child | None = None  # its process; a built-in bot has none

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        choose = BUILT_IN[self.name]
        return (referee(deal.position(), choose, self.limits.max_moves) for deal in deals)

    def start(self, command: list[str] | None = None, pause_seconds: float = 0) -> Child:
        """With no command, the bot's name is its command line."""
        try:
            words = command or shlex.split(self.name, posix=os.name != "nt")
            if os.name == "nt":  # where shlex leaves the quotes on
                words = [word.strip('"') for word in words]
            self.child = Child(words, _pass_on, pause_seconds)
        except (OSError, ValueError, IndexError) as error:
            raise self.cannot_start(system_error(error)) from None
        return self.child

    def cannot_start(self, cause: object) -> ScorpionError:
        name, names = quoted(self.name), ", ".join(BUILT_IN)
        message = _("the bot {name} cannot be started: {cause}", name=name, cause=cause)
        advice = _("a bot is {names}, module:function, file.py:function, or a command", names=names)
        if self.name.endswith(".py") and os.path.isfile(self.name):
            message = _("the bot {name} is a file of Python, and names no function", name=name)
            advice = _(
                "name a function in it, as in {file}:choose, or run it as 'python3 {file}'",
                file=self.name,
            )
        return bad_call(message, advice)

    def forfeit(self, outcome: Outcome) -> Outcome:
        """Stops the bot, and adds its last line of standard error to the forfeit's reason."""
        line = self.stop(wait_seconds=0)
        reason = sentences(outcome.reason, line and _("its last words: {words}", words=line))
        return outcome._replace(reason=reason)

    def exit_reason(self, child: Child) -> str:
        child.stop(wait_seconds=1)
        return _("it ended with status {status}", status=child.process.returncode)

    def stop(self, wait_seconds: float = 0.5) -> str:
        child, self.child = self.child, None
        return child.stop(wait_seconds) if child else ""


def make_bot(name: str, limits: Limits, describe: Callable[[Game], object]) -> Bot:
    external = _Function if _FUNCTION.fullmatch(name) else _Program
    return (Bot if name in BUILT_IN else external)(name, limits, describe)


class _Function(Bot):
    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        """Deals are sent ahead, so that the function never waits for the arena."""
        sent = 0
        for index, deal in enumerate(deals):
            child = self.child
            if child is None or not child.is_running:
                child, sent = self._load(), index
            for each in deals[sent : index + _DEALS_AHEAD]:
                child.send(json.dumps(each[:4]))
                sent += 1
            outcome = self._read_game(child, deal)
            yield self.forfeit(outcome) if outcome.name == "forfeit" else outcome

    def _load(self) -> Child:
        host = [sys.executable, "-P", "-u", "-m", "scorpion_cli.batch.host"]
        arguments = [self.name, str(self.limits.max_moves), language_code()]
        child = self.start(host + arguments, _READ_PAUSE_SECONDS)
        try:
            answer = child.receive(_IMPORT_SECONDS)
        except TimeoutError:
            answer = too_slow(_IMPORT_SECONDS)
        if answer == "ready":
            return child
        raise self.cannot_start(answer or sentences(self.exit_reason(child), self.stop()))

    def _read_game(self, child: Child, deal: Deal) -> Outcome:
        moves: list[str] = []
        try:
            while (line := child.receive(self.limits.move_time + _READ_PAUSE_SECONDS)) is not None:
                if line.startswith("["):
                    return Outcome(*json.loads(line))._replace(moves=tuple(moves))
                moves.append(line)
            reason = self.exit_reason(child)
        except TimeoutError:
            reason = too_slow(self.limits.move_time)
        position = deal.position()
        for move in moves:
            position = position.play(move).position
        return Outcome("forfeit", tuple(moves), position.score, 0, reason)


class _Program(Bot):
    """A command line. It may exit after a game, or print lines that answer nothing.

    Such a stray line looks like an answer in the next game. So a game that is forfeited or
    resigned by a process that has played before is played again by a fresh one.
    """

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        return map(self._play_game, deals)

    def _play_game(self, deal: Deal) -> Outcome:
        has_played = self.child is not None and self.child.is_running
        game = Game.from_position(deal.position())  # a game with a seed would reveal the deal
        outcome = referee(game.position, partial(self._ask, game), self.limits.max_moves, game.play)
        if self.child and outcome.name in ("won", "lost"):
            self.child.send(json.dumps(self.describe(game)))
        elif has_played:
            self.stop(wait_seconds=0)
            return self._play_game(deal)
        return self.forfeit(outcome) if outcome.name == "forfeit" else outcome

    def _ask(self, game: Game, view: Position) -> str | None:
        child, seconds = self.child, self.limits.move_time
        if child is None or not child.is_running:
            child, seconds = self.start(), seconds + _START_SECONDS
        child.send(json.dumps(self.describe(game)))
        try:
            answer = child.receive(seconds)
        except TimeoutError:
            advice = None if game.moves_made else _("a program must flush its output")
            raise ForfeitError(sentences(too_slow(self.limits.move_time), advice)) from None
        if answer is None:
            raise ForfeitError(self.exit_reason(child))
        return answer[:100]
