"""A bot that is a Python function, such as `mine.py:choose`, as the arena sees it.

The function plays whole games in a process of its own, called the host, which runs `host.py`. This
module sends the host the deals, reads the moves back, and enforces the time limit.
"""

import json
import re
import sys
from collections.abc import Iterator

from notation.language import language_code, sentences
from scorpion_cli.batch.children import Child
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.process_bot import ProcessBot, too_slow, wait_for_exit
from scorpion_cli.batch.referee import Outcome

_FUNCTION_NAME = re.compile(r"(?:[\w.]+|.+\.py):\w+")
# This is the time limit for importing the function's module.
_IMPORT_SECONDS = 60
# A pause after each read lets the moves of a quick function be read in bulk.
_READ_PAUSE_SECONDS = 0.005
# This many deals are sent ahead, so that the function never waits for the arena.
_DEALS_AHEAD = 200


def names_a_function(name: str) -> bool:
    """Whether a bot's name has the form `module:function` or `file.py:function`."""
    return _FUNCTION_NAME.fullmatch(name) is not None


class FunctionBot(ProcessBot):
    def play(self, deals: list[Deal]) -> Iterator[Outcome]:
        sent = 0
        for index, deal in enumerate(deals):
            child = self.running_child
            if child is None:
                child = self._start_host()
                # The deals that an earlier process did not reach must be sent again.
                sent = index
            for each in deals[sent : index + _DEALS_AHEAD]:
                child.send(json.dumps([each.seed, each.variant, each.stock_rule, each.line]))
                sent += 1
            yield self.finish_game(self._read_game(child, deal))

    def _start_host(self) -> Child:
        host = [sys.executable, "-P", "-u", "-m", "scorpion_cli.batch.host"]
        arguments = [self.name, str(self.limits.max_moves), language_code()]
        child = self.start(host + arguments, _READ_PAUSE_SECONDS)
        try:
            answer = child.receive(_IMPORT_SECONDS)
        except TimeoutError:
            raise self.cannot_start(too_slow(_IMPORT_SECONDS)) from None
        if answer == "ready":
            return child
        if answer:
            raise self.cannot_start(answer)
        how_it_ended = wait_for_exit(child)
        raise self.cannot_start(sentences(how_it_ended, self.stop_for_last_words()))

    def _read_game(self, child: Child, deal: Deal) -> Outcome:
        """Read a move from each line, up to the JSON list that is the outcome."""
        moves: list[str] = []
        while True:
            try:
                line = child.receive(self.limits.move_time + _READ_PAUSE_SECONDS)
            except TimeoutError:
                return _forfeit(deal, moves, too_slow(self.limits.move_time))
            if line is None:
                return _forfeit(deal, moves, wait_for_exit(child))
            if line.startswith("["):
                return Outcome(*json.loads(line))._replace(moves=tuple(moves))
            moves.append(line)


def _forfeit(deal: Deal, moves: list[str], reason: str) -> Outcome:
    """Make the outcome of a game that the host did not finish. Its moves give the score."""
    position = deal.position()
    for move in moves:
        position = position.play(move).position
    return Outcome("forfeit", tuple(moves), position.score, seconds=0, reason=reason)
