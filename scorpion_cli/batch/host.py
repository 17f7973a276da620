"""The host: a separate process for a bot's Python function, in case that hangs or crashes.

The host first writes `ready`, or else why the function cannot be loaded. Then it reads one deal
from each line. It writes each move as it is made, and at last the outcome as a JSON list:

    arena: [5, "classic", "when-stuck", null]
    host:  5h-3
    host:  ["resigned", [], 4, 0.001, null]

A deal is its number, variant, stock rule and, if it is from a file, position. An outcome is its
name, an empty list in place of the moves, the score, the seconds and the reason for a forfeit.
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
from scorpion_cli.batch.deals import Deal
from scorpion_cli.batch.referee import Choose, ForfeitError, referee
from scorpion_cli.engine.position import Position

_OWN_FOLDERS = (f"{package.__path__[0]}{os.sep}" for package in (notation, scorpion_cli))
# A file whose path has one of these prefixes is not the bot's own code. "<" marks a frozen module.
_LIBRARIES = ("<", os.path.dirname(os.__file__) + os.sep, *_OWN_FOLDERS)


def serve(name: str, max_moves: int) -> None:
    # The arena's pipes move to new descriptors, so the function may print and read freely.
    deals = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
    answers = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def send(text: str) -> None:
        os.write(answers, f"{text}\n".encode(errors="replace"))

    try:
        function = _load(name)
    except ForfeitError as error:
        send(str(error))
        return
    except Exception as error:
        send(_describe_crash(error))
        return

    def choose(view: Position) -> Move | str | None:
        try:
            return function(view)
        except Exception as error:
            raise ForfeitError(_describe_crash(error)) from None

    send("ready")
    for line in deals:
        seed, variant, stock_rule, position = json.loads(line)
        start = Deal(seed, *read_rules(variant, stock_rule), position).position()
        outcome = referee(start, choose, max_moves, on_move=send)
        # The moves have been sent already.
        send(json.dumps(outcome._replace(moves=())))


def _describe_crash(error: Exception) -> str:
    """Name the error, and the last line of the bot's own code that led to it."""
    said = f"{type(error).__name__}: {error}"[:200]
    if isinstance(error, ScorpionError) and error.code == "unknown-cards":
        advice = _("to look ahead, play on the positions that scorpion_cli.guesses gives")
        said = sentences(error.message, advice)
    for frame in reversed(extract_tb(error.__traceback__)):
        if not frame.filename.startswith(_LIBRARIES):
            file = os.path.basename(frame.filename)
            return _("{file}, line {line}: {error}", file=file, line=frame.lineno, error=said)
    return said


def _load(name: str) -> Choose:
    """Import the function that is named as `file.py:function` or `module:function`."""
    where, function = name.rsplit(":", 1)
    if where.endswith(".py"):
        sys.path.insert(0, os.path.dirname(os.path.abspath(where)))
        module = ModuleType("bot")
        sys.modules["bot"] = module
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
