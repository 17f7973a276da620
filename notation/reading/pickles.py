"""A run of pickles as plain data, without `pickle`.

Even with `find_class` overridden, `pickle.Unpickler` would allocate any memo that a file asks for,
and hash any key: sixty nested tuples take years. Here nothing is hashed but texts and numbers.
"""

import io
import re
from collections.abc import Iterator
from pickletools import genops
from typing import Any

from notation.errors import ScorpionError, bad_file, quoted
from notation.language import _

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
_MAX_DEPTH = 32
# A real save of 1 MiB stays under each of these.
_MAX_STACK = 5000
_MAX_PARTS = 400_000  # lists, dicts and attributes, which cost far more memory than their bytes
_VALUE = re.compile(r"(SHORT_)?(BIN)?(INT|LONG|FLOAT|STRING|UNICODE|BYTES)[1248]?")
_CONTAINER = re.compile("EMPTY|TUPLE|LIST|DICT|INST|OBJ")
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_SIZES = {"EMPTY_LIST": 0, "EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
# PySolFC's own classes, and what Python pickles them and their generators with.
_KNOWN_NAME = re.compile(
    r"(pysol[\w.]*|_?random2?|copy_?reg|_codecs) .*|(builtins|__builtin__) (getattr|object)"
)


def bad_save(cause: str) -> ScorpionError:
    return bad_file(_("this PySolFC save cannot be read: {cause}", cause=cause))


def read_pickles(data: bytes) -> Iterator[Any]:
    """An object is the dict of its attributes, and a tuple is a list.

    The end raises `EOFError`. Damage raises any of `DAMAGE`.
    """
    stream = io.BytesIO(data)
    memo: dict[Any, Any] = {}  # one pickler wrote them all
    parts = 0
    while stream.tell() < len(data):
        stack: list[Any] = []
        below: list[list[Any]] = []  # the stack under each mark that is open
        for opcode, argument, _offset in genops(stream):
            name = opcode.name
            parts += len(stack[-1]) if name == "BUILD" else bool(_CONTAINER.match(name))
            if len(below) > _MAX_DEPTH:
                raise _too_deep()
            if max(parts, len(memo)) > _MAX_PARTS or len(stack) > _MAX_STACK:
                raise _too_much()
            if name == "MARK":
                below.append(stack)
                stack = []
            elif name in ("APPENDS", "SETITEMS", "TUPLE", "LIST", "DICT", "INST", "OBJ"):
                items, stack = stack, below.pop()
                _take_items(name, argument, items, stack)
            elif name.endswith("PUT") or name == "MEMOIZE":
                if (index := len(memo) if argument is None else argument) > len(data):
                    raise _too_much()
                memo[index] = stack[-1]
            elif name.endswith("GET"):
                stack.append(memo[argument])
            elif name not in ("PROTO", "FRAME", "STOP"):
                _step(name, argument, stack)
        (value,) = stack
        _check_depth(value)
        yield value
    raise EOFError


def _step(name: str, argument: Any, stack: list[Any]) -> None:
    if _VALUE.fullmatch(name) or name in _CONSTANTS:
        stack.append(_CONSTANTS.get(name, argument))
    elif name in _SIZES:
        stack.append([stack.pop() for _item in range(_SIZES[name])][::-1])
    elif name == "EMPTY_DICT":
        stack.append({})
    elif name in ("APPEND", "SETITEM"):
        items = [stack.pop() for _item in range(1 if name == "APPEND" else 2)]
        _take_items(name + "S", None, items[::-1], stack)
    elif name == "GLOBAL":
        stack.append(_checked_name(argument))
    elif name == "STACK_GLOBAL":
        stack[-2:] = [_checked_name(stack[-2][:99] + " " + stack[-1][:99])]
    elif name in ("NEWOBJ", "REDUCE"):
        stack[-2:] = [{}]
    elif name == "BUILD":
        state = stack.pop()
        stack[-1].update(state if isinstance(state, dict) else {})  # a generator's is a tuple
    else:
        raise ValueError(name)


def _take_items(name: str, argument: Any, items: list[Any], stack: list[Any]) -> None:
    if name == "INST":
        _checked_name(argument)
    if name == "APPENDS":
        stack[-1].extend(items)
    elif name in ("TUPLE", "LIST"):
        stack.append(items)
    elif name != "SETITEMS":
        stack.append({})
    if name in ("DICT", "SETITEMS"):
        pairs = zip(items[::2], items[1::2], strict=True)
        stack[-1].update(pair for pair in pairs if isinstance(pair[0], str))


def _checked_name(name: str) -> str:
    if not _KNOWN_NAME.fullmatch(name):
        name = quoted(name.replace(" ", "."))
        raise bad_save(_("it names {name}, which is no part of PySolFC", name=name))
    return name


def _check_depth(value: Any) -> None:
    level, seen = [value], set[int]()
    for _depth in range(_MAX_DEPTH):
        new = {id(each): each for each in level if isinstance(each, list | dict)}
        parents = [each for key, each in new.items() if key not in seen]
        if not parents:
            return
        seen.update(new)
        level = [x for each in parents for x in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep()


def _too_deep() -> ScorpionError:
    return bad_save(_("its values are nested too deep"))


def _too_much() -> ScorpionError:
    return bad_save(_("it asks for more memory than any game needs"))
