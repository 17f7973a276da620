"""The process in which a Python function plays, so that a hang or a crash spoils nothing else.

It says `ready`, or why it is not. Then it reads a deal a line, and writes each move as it is made
and the outcome as a JSON list.
"""

import json
import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from traceback import extract_tb
from types import ModuleType

import notation
import scorpion_cli
from notation import Move, ScorpionError
from notation.language import _, sentences, set_language
from notation.variants import read_rules
from scorpion_cli.batch.bots import Choose, ForfeitError, referee
from scorpion_cli.batch.deals import Deal
from scorpion_cli.engine.position import Position

_OWN_FOLDERS = (f"{package.__path__[0]}{os.sep}" for package in (notation, scorpion_cli))
_LIBRARIES = ("<", os.path.dirname(os.__file__) + os.sep, *_OWN_FOLDERS)


def serve(name: str, max_moves: int) -> None:
    # The arena's pipes move to new descriptors, so the function may print and read freely.
    deals, answers = open(os.dup(0), encoding="utf-8"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def send(text: str) -> None:
        os.write(answers, f"{text}\n".encode(errors="replace"))

    try:
        function = _load(name)
    except Exception as error:
        send(str(error) if isinstance(error, ForfeitError) else _crash(error))
        return

    def choose(view: Position) -> Move | str | None:
        try:
            return function(view)
        except Exception as error:
            raise ForfeitError(_crash(error)) from None

    send("ready")
    for line in deals:
        seed, variant, stock_rule, position = json.loads(line)
        start = Deal(seed, *read_rules(variant, stock_rule), position).position()
        send(json.dumps(referee(start, choose, max_moves, send)._replace(moves=())))


def _crash(error: Exception) -> str:
    """The error, with the last line of the bot's own code that led to it."""
    said = f"{type(error).__name__}: {error}"[:200]
    if isinstance(error, ScorpionError) and error.code == "unknown-cards":
        advice = _("to look ahead, play on the positions that scorpion_cli.guesses gives")
        said = sentences(error.message, advice)
    frames = [f for f in extract_tb(error.__traceback__) if not f.filename.startswith(_LIBRARIES)]
    if not frames:
        return said
    file, line = os.path.basename(frames[-1].filename), frames[-1].lineno
    return _("{file}, line {line}: {error}", file=file, line=line, error=said)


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
    if not callable(getattr(module, function, None)):
        raise ForfeitError(_("it has no function {name}", name=function))
    choose: Choose = getattr(module, function)
    return choose


if __name__ == "__main__":
    set_language(sys.argv[3])
    serve(sys.argv[1], int(sys.argv[2]))
