"""Cutting one line of a pasted board into slots.

A slot is a place in the line that stands for a column: a card, the mark of an empty place, or a
label. The line `3. Kh  --  (5s)  oops` has a row number, three slots, and one other word. A
cell is a slot's card, with whether it is marked as face down.
"""

import re
from itertools import islice
from typing import NamedTuple

from notation.cards import CELL, UNKNOWN, Cell, read_cell
from notation.places import Place, whole_line
from notation.syntax.characters import normalise

TITLE = re.compile(
    r"\s*(?:\w+\s+(?P<seed>(?:ms)?[0-9]+)|\w+)\s+\((?P<variant>[\w,=-]+),"
    r"\s+\w+\s+(?:— )?(?P<stock_rule>[a-z-]+|[а-я ]+)\)(?:   .*|\s*)"
)
"""A board's title, in English or Russian, such as `Deal 42 (classic, stock anytime)`."""
SEPARATOR = re.compile(r"[\t,;|]")
"""What stands between the cells of a spreadsheet, or of a table in Markdown."""
_ROW_NUMBER = re.compile(r"\s*(?:\"?[0-9]{1,2}[.):]?\"?(?=[\s,;|])|:)")
_LABEL_WORD = re.compile(r"(?i)(?:col(?:umn)?\.? )?[^\s,;|]+")
_LABEL = re.compile(r"[\[(\"']?(?:[^\W\d]*\.?(?P<number>[0-9]+)|(?P<letter>[a-z]))[])\"'.:]?")
# Text that was copied from another terminal game may still hold its colours.
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_EMPTY_PLACES = ('""', "--", "-", ".", "·", "[]")
# These are face-down cards on a board. Anywhere else they would start a comment.
_HASHES = ("##", "###")
# Any words of a line after this many are ignored.
_MOST_WORDS = 200
_FEWEST_LABELS = 4


class Slot(NamedTuple):
    place: Place
    cell: Cell | None = None
    """The card, or None for a label or an empty place."""

    @property
    def separators(self) -> int:
        """How many separators stand before the slot."""
        return len(SEPARATOR.findall(self.place.text, 0, self.place.column - 1))

    @property
    def start(self) -> int:
        """How far from the left margin the slot stands on a screen."""
        return len(self.place.text[: self.place.column - 1].expandtabs())

    @property
    def end(self) -> int:
        return self.start + self.place.width


class GridLine(NamedTuple):
    place: Place
    slots: list[Slot]
    other_words: list[Place]
    """The words that are neither cards nor the marks of empty places."""
    is_numbered: bool = False
    """Whether the line starts with the number of its row."""

    @property
    def cards(self) -> list[Cell]:
        return [slot.cell for slot in self.slots if slot.cell]

    @property
    def is_cells(self) -> bool:
        """Whether the line has slots, and no other words."""
        return bool(self.slots) and not self.other_words

    @property
    def is_mostly_cells(self) -> bool:
        """Whether the line is meant as cards, though a few of them may be misspelled."""
        return self.is_cells or len(self.cards) > 2 * len(self.other_words)


def read_grid_line(number: int, text: str) -> GridLine:
    text = _COLOUR.sub("", text)
    row_number = _ROW_NUMBER.match(text)
    line = GridLine(whole_line(number, text), [], [], is_numbered=bool(row_number))
    words = CELL.finditer(text, row_number.end() if row_number else 0)
    in_parentheses = False
    for match in islice(words, _MOST_WORDS):
        word = match[0]
        if word in "()":
            in_parentheses = word == "("
            continue
        place = Place(number, match.start() + 1, len(word), text)
        cell = Cell(UNKNOWN) if word.strip('"') in _HASHES else read_cell(word)
        if cell:
            line.slots.append(Slot(place, Cell(cell.card, cell.is_down or in_parentheses)))
        elif word in _EMPTY_PLACES:
            line.slots.append(Slot(place))
        elif word.startswith("#") and line.cards and not text.lstrip().startswith("#"):
            # A comment follows the cards.
            break
        elif normalise(word).strip('"'):
            line.other_words.append(place)
    return line


def read_labels(number: int, text: str) -> GridLine | None:
    """Read the labels of the columns, such as `1 2 3 4` or `A B C D`. Other text gives None."""
    words = [word for word in islice(_LABEL_WORD.finditer(text), _MOST_WORDS) if word[0] != '""']
    numbers = [_number_of_label(word[0]) for word in words]
    from_zero = list(range(len(words)))
    from_one = list(range(1, len(words) + 1))
    if len(words) < _FEWEST_LABELS or numbers not in (from_zero, from_one):
        return None
    slots = [Slot(Place(number, word.start() + 1, len(word[0]), text)) for word in words]
    return GridLine(whole_line(number, text), slots, [])


def _number_of_label(word: str) -> int | None:
    """The number of a label such as `3`, `Col 3` or `C`."""
    label = _LABEL.fullmatch(normalise(word).replace(" ", ""))
    if label is None:
        return None
    if label["number"]:
        # Python refuses to read a number of thousands of digits.
        return int(label["number"][:9])
    return ord(label["letter"]) - ord("a") + 1
