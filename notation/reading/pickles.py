"""Reading a game saved by the program PySolFC, a series of pickles, as data, without `pickle`.

A pickle is a program for a small machine. Its opcodes push values on a stack, gather those above a
mark into a list or a dict, and keep values in a memo for later use. The machine here calls nothing
that a pickle names: an object becomes the dict of its attributes, and a tuple becomes a list.

Even with `find_class` overridden, `pickle.Unpickler` would allocate any memo that a file asks for,
and hash any key. Hashing sixty nested tuples, each of which holds the next twice, takes years. Here
nothing is hashed but strings and numbers.
"""

import io
import re
from collections.abc import Iterator
from pickletools import genops
from typing import Any

from notation.exceptions import ScorpionError, bad_file
from notation.language import _, quoted

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
"""A damaged pickle raises any of these."""

# A real save of 1 MiB stays under each of these limits.
_MAX_DEPTH = 32
_MAX_STACK = 5000
# The parts are the lists, dicts and attributes, which cost far more memory than their bytes.
_MAX_PARTS = 400_000

# These are opcodes, by the names that `pickletools` gives them.
_PUSHES_ITS_ARGUMENT = re.compile(r"(SHORT_)?(BIN)?(INT|LONG|FLOAT|STRING|UNICODE|BYTES)[1248]?")
_MAKES_A_CONTAINER = re.compile("EMPTY|TUPLE|LIST|DICT|INST|OBJ")
_CLOSES_A_MARK = ("APPENDS", "SETITEMS", "TUPLE", "LIST", "DICT", "INST", "OBJ")
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_LIST_SIZES = {"EMPTY_LIST": 0, "EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}

# A save may name PySolFC's own classes, random generators, and the helpers that pickle uses.
_KNOWN_NAME = re.compile(
    r"(pysol[\w.]*|_?random2?|copy_?reg|_codecs) .*|(builtins|__builtin__) (getattr|object)"
)


def bad_save(cause: str) -> ScorpionError:
    return bad_file(_("this PySolFC save cannot be read: {cause}", cause=cause))


def read_pickles(data: bytes) -> Iterator[Any]:
    """Give the value of each pickle. The end raises `EOFError`, and damage any of `DAMAGE`."""
    stream = io.BytesIO(data)
    # One pickler wrote them all, so they share one memo.
    machine = _Machine(highest_memo_index=len(data))
    while stream.tell() < len(data):
        yield machine.read_one(stream)
    raise EOFError


class _Machine:
    def __init__(self, highest_memo_index: int) -> None:
        self._highest_memo_index = highest_memo_index
        self._memo: dict[Any, Any] = {}
        self._parts = 0
        self._stack: list[Any] = []
        # Each mark starts a fresh stack, and the one under it waits here.
        self._under_marks: list[list[Any]] = []

    def read_one(self, stream: io.BytesIO) -> Any:
        self._stack = []
        self._under_marks = []
        for opcode, argument, _offset in genops(stream):
            self._check_limits(opcode.name)
            self._run(opcode.name, argument)
        (value,) = self._stack
        _check_depth(value)
        return value

    def _check_limits(self, opcode: str) -> None:
        if opcode == "BUILD":
            self._parts += len(self._stack[-1])
        elif _MAKES_A_CONTAINER.match(opcode):
            self._parts += 1
        if len(self._under_marks) > _MAX_DEPTH:
            raise _too_deep()
        if max(self._parts, len(self._memo)) > _MAX_PARTS or len(self._stack) > _MAX_STACK:
            raise _too_much()

    def _run(self, opcode: str, argument: Any) -> None:
        if opcode == "MARK":
            self._under_marks.append(self._stack)
            self._stack = []
        elif opcode in _CLOSES_A_MARK:
            items = self._stack
            self._stack = self._under_marks.pop()
            _gather(opcode, argument, items, self._stack)
        elif opcode.endswith("PUT") or opcode == "MEMOIZE":
            index = len(self._memo) if argument is None else argument
            if index > self._highest_memo_index:
                raise _too_much()
            self._memo[index] = self._stack[-1]
        elif opcode.endswith("GET"):
            self._stack.append(self._memo[argument])
        elif opcode not in ("PROTO", "FRAME", "STOP"):
            _change_stack(opcode, argument, self._stack)


def _change_stack(opcode: str, argument: Any, stack: list[Any]) -> None:
    """Run an opcode that needs neither a mark nor the memo."""
    if _PUSHES_ITS_ARGUMENT.fullmatch(opcode):
        stack.append(argument)
    elif opcode in _CONSTANTS:
        stack.append(_CONSTANTS[opcode])
    elif opcode in _LIST_SIZES:
        stack.append(_pop(stack, _LIST_SIZES[opcode]))
    elif opcode == "EMPTY_DICT":
        stack.append({})
    elif opcode == "APPEND":
        _gather("APPENDS", None, _pop(stack, 1), stack)
    elif opcode == "SETITEM":
        _gather("SETITEMS", None, _pop(stack, 2), stack)
    else:
        _build_object(opcode, argument, stack)


def _build_object(opcode: str, argument: Any, stack: list[Any]) -> None:
    """Run an opcode that names a class, calls one, or gives an object its attributes."""
    if opcode == "GLOBAL":
        stack.append(_checked_name(argument))
    elif opcode == "STACK_GLOBAL":
        module, name = _pop(stack, 2)
        stack.append(_checked_name(module[:99] + " " + name[:99]))
    elif opcode in ("NEWOBJ", "REDUCE"):
        # An object with no attributes takes the place of the class and its arguments.
        stack[-2:] = [{}]
    elif opcode == "BUILD":
        state = stack.pop()
        # The state of a random generator is a tuple, and is not needed.
        stack[-1].update(state if isinstance(state, dict) else {})
    else:
        raise ValueError(opcode)


def _gather(opcode: str, argument: Any, items: list[Any], stack: list[Any]) -> None:
    """Make a container of the items, or add them to the one on top of the stack."""
    if opcode == "APPENDS":
        stack[-1].extend(items)
    elif opcode == "SETITEMS":
        stack[-1].update(_dict_of(items))
    elif opcode in ("TUPLE", "LIST"):
        stack.append(items)
    elif opcode == "DICT":
        stack.append(_dict_of(items))
    else:
        # Old protocols make an object with INST, which names its class, or with OBJ.
        if opcode == "INST":
            _checked_name(argument)
        stack.append({})


def _dict_of(items: list[Any]) -> dict[str, Any]:
    """Pair up keys and values. A key that is no text is dropped, so that it is never hashed."""
    pairs = zip(items[::2], items[1::2], strict=True)
    return {key: value for key, value in pairs if isinstance(key, str)}


def _pop(stack: list[Any], count: int) -> list[Any]:
    """Take `count` values off the stack, and give them in the order in which they were pushed."""
    values = [stack.pop() for _value in range(count)]
    return values[::-1]


def _checked_name(name: str) -> str:
    """Give back `name`, which has the form `module attribute`, unless no real save uses it."""
    if not _KNOWN_NAME.fullmatch(name):
        name = quoted(name.replace(" ", "."))
        raise bad_save(_("it names {name}, which is no part of PySolFC", name=name))
    return name


def _check_depth(value: Any) -> None:
    """Refuse a value nested too deep. Each container is entered once, as it may hold itself."""
    level = [value]
    seen: set[int] = set()
    for _depth in range(_MAX_DEPTH):
        containers = []
        for each in level:
            if isinstance(each, list | dict) and id(each) not in seen:
                seen.add(id(each))
                containers.append(each)
        if not containers:
            return
        level = []
        for container in containers:
            level += container.values() if isinstance(container, dict) else container
    raise _too_deep()


def _too_deep() -> ScorpionError:
    return bad_save(_("its values are nested too deep"))


def _too_much() -> ScorpionError:
    return bad_save(_("it asks for more memory than any game needs"))
