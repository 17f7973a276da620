"""The process in which a Python function plays, so that a hang or a crash spoils nothing else.

It reads a deal a line. It writes each move as it is made, and then the outcome as a JSON list.
"""

import json
import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import ModuleType

from notation.moves import Move
from notation.variants import read_rules
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.referee import Choose, ForfeitError, referee
from scorpion_cli.engine.position import Position
from scorpion_cli.translations import set_language


def serve(name: str, max_moves: int) -> None:
    # The arena's pipes move to new descriptors, so the function may print and read freely.
    deals, answers = open(os.dup(0), encoding="utf-8"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    function = _load(name)

    def send(text: str) -> None:
        os.write(answers, f"{text}\n".encode())

    def choose(view: Position) -> Move | str | None:
        try:
            return function(view)
        except Exception as error:
            raise ForfeitError(f"{type(error).__name__}: {error}"[:200]) from None

    send("ready")
    for line in deals:
        seed, variant, stock_rule, position = json.loads(line)
        start = Deal(seed, *read_rules(variant, stock_rule), position).position()
        send(json.dumps(referee(start, choose, max_moves, send)._replace(moves=())))


def _load(name: str) -> Choose:
    where, function = name.rsplit(":", 1)
    if where.endswith(".py"):
        sys.path.insert(0, os.path.dirname(os.path.abspath(where)))
        module = sys.modules["bot"] = ModuleType("bot")
        module.__file__ = where
        SourceFileLoader("bot", where).exec_module(module)
    else:
        sys.path.insert(0, os.getcwd())
        module = import_module(where)
    choose: Choose = getattr(module, function)
    return choose


if __name__ == "__main__":
    set_language(sys.argv[3])
    serve(sys.argv[1], int(sys.argv[2]))
