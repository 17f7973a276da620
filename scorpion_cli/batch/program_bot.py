"""A bot that is an external program, such as `node bot.js`.

The program reads a state, which is the position as one line of JSON, and answers with a move.

One process plays many games. It may exit after a game, or print a line that answers nothing, such
as "good game". Such a stray line looks like an answer in the next game. So a game that is forfeited
or resigned by a process that has played before is played again by a fresh one.
"""

import json
import os
import shlex
from collections.abc import Callable, Iterator
from functools import partial

from notation.language import _, sentences
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.process_bot import ProcessBot, too_slow, wait_for_exit
from scorpion_cli.batch.referee import ForfeitError, Limits, Outcome, referee
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.storage.failures import system_error

# A program gets this much extra time for its first move, since it must start up.
_START_SECONDS = 2
_MAX_ANSWER_CHARS = 100


class ProgramBot(ProcessBot):
    def __init__(self, name: str, limits: Limits, state_of: Callable[[Game], object]) -> None:
        """The name is the command line. `state_of` gives the state that the program is sent."""
        super().__init__(name, limits)
        self._state_of = state_of

    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        return map(self._play_game, deals)

    def _play_game(self, deal: Deal) -> Outcome:
        has_played_before = self.running_child is not None
        # This game has no deal number, which would give the hidden cards away.
        game = Game.from_position(deal.position())
        outcome = referee(game.position, partial(self._ask, game), self.limits.max_moves, game.play)
        if self.child and outcome.name in ("won", "lost"):
            self.child.send(json.dumps(self._state_of(game)))
        elif has_played_before:
            # The last game may be to blame, by an exit or a stray line, so try a fresh process.
            self.stop(wait_seconds=0)
            return self._play_game(deal)
        return self.finish_game(outcome)

    def _ask(self, game: Game, view: Position) -> str:
        seconds = self.limits.move_time
        child = self.running_child
        if child is None:
            child = self.start(self._command())
            seconds += _START_SECONDS
        child.send(json.dumps(self._state_of(game)))
        try:
            answer = child.receive(seconds)
        except TimeoutError:
            advice = None if game.moves_made else _("a program must flush its output")
            raise ForfeitError(sentences(too_slow(self.limits.move_time), advice)) from None
        if answer is None:
            raise ForfeitError(wait_for_exit(child))
        return answer[:_MAX_ANSWER_CHARS]

    def _command(self) -> list[str]:
        try:
            words = shlex.split(self.name, posix=os.name != "nt")
        except ValueError as error:
            raise self.cannot_start(system_error(error)) from None
        if os.name == "nt":
            # By the rules of Windows, shlex leaves the quotes on.
            return [word.strip('"') for word in words]
        return words
