"""Tells a file of games from another program's YAML, without reading either in full."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain

from notation.cards import KING
from notation.reading.braces import Brackets
from notation.syntax.keys import DEAL_KEYS, is_divider, read_key_line
from notation.syntax.position_line import LINE, is_position_line
from notation.syntax.spelling import strip_invisible

_LIST_OR_BLOCK = re.compile(r"[-?:](?!\S)|\[\s*(?:\{|$)|[|>][-+0-9]*\s*$")


class Recognition(Enum):
    MARKED = auto()  # has the top-level key `scorpion`
    UNMARKED = auto()  # has a top-level `seed`, `columns` or `rows`, a position line or a board
    FOREIGN = auto()


def recognise(batches: Iterable[list[str]]) -> Recognition:
    """What kind of file holds these lines, which are batched as `read_lines` yields them."""
    has_deal, cards = False, 0
    for text in _top_level(chain.from_iterable(batches)):
        if key := read_key_line(text):
            if key.name == "scorpion":
                return Recognition.MARKED
            has_deal |= key.name in DEAL_KEYS
        elif line := LINE.match(text):
            has_deal |= is_position_line(line[1])
        elif not has_deal:
            from notation.reading.boards.grid import TITLE, read_grid_line, read_labels

            row = read_grid_line(0, text)
            cards += len(row.slots) if row.is_mostly_cells else 0
            has_deal = cards >= KING or bool(TITLE.fullmatch(text) or read_labels(0, text))
    return Recognition.UNMARKED if has_deal else Recognition.FOREIGN


def _top_level(lines: Iterable[str]) -> Iterator[str]:
    """The lines that are no part of a value or a list, and the keys of an object in braces."""
    margin: int | None = None  # the indent of the key or item whose value may follow
    brackets = Brackets()
    for line in map(strip_invisible, lines):
        content = line.lstrip()
        indent = len(line) - len(content)
        if not content or (margin is not None and indent > margin):
            continue
        content = content.removeprefix("--- ").lstrip()
        if brackets.depth > 0 or content.startswith("{"):
            entries = (content[at : at + 80].lstrip() for at in brackets.feed(content))
            yield from filter(read_key_line, entries)
        elif ":" not in content.partition("#")[0] and is_divider(line):
            margin = None
        elif _LIST_OR_BLOCK.match(content):
            margin = indent
        elif not content.startswith("#"):
            margin = indent if read_key_line(content) else None
            yield content
