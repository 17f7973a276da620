"""The lines of a pasted board, cut into cells."""

import re
from itertools import islice
from typing import NamedTuple

from notation.cards import UNKNOWN
from notation.errors import Place
from notation.record import whole_line
from notation.syntax.cells import CELL, HASHES, Cell, read_cell
from notation.syntax.spelling import normalise

# What `export` prints above a board, in either language: the deal, the variant, the stock rule.
TITLE = re.compile(
    r"\s*(?:\w+\s+((?:ms)?[0-9]+)|\w+)\s+\(([\w,=-]+),"
    r"\s+\w+\s+(?:— )?([a-z-]+|[а-я ]+)\)(?:   .*|\s*)"
)
_DELIMITER = re.compile(r"[\t,;|]")
_ROW_NUMBER = re.compile(r"\s*(?:\"?[0-9]{1,2}[.):]?\"?(?=[\s,;|])|:)")
_LABEL = re.compile(r"[\[(\"']?(?:[^\W\d]*\.?([0-9]+)|([a-z]))[])\"'.:]?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # left in text copied from another terminal game
_EMPTY = ('""', "--", "-", ".", "[]")
_MOST_WORDS = 200  # the rest of a longer line is not looked at


class Slot(NamedTuple):
    """A place in a line that holds a card, or else a label or the mark of an empty place."""

    place: Place
    cell: Cell | None = None

    @property
    def field(self) -> int:
        """How many delimiters stand before it."""
        return len(_DELIMITER.findall(self.place.text, 0, self.place.column - 1))

    def end(self, tab_size: int = 8) -> int:
        """How far from the left margin it ends on a screen."""
        return len(self.place.text[: self.place.column - 1].expandtabs(tab_size)) + self.place.width


class GridLine(NamedTuple):
    place: Place
    slots: list[Slot]
    other_words: list[Place]
    is_numbered: bool = False

    @property
    def cards(self) -> list[Cell]:
        return [slot.cell for slot in self.slots if slot.cell]

    @property
    def is_cells(self) -> bool:
        return bool(self.slots) and not self.other_words

    @property
    def is_mostly_cells(self) -> bool:
        return self.is_cells or len(self.cards) > 2 * len(self.other_words)


def read_grid_line(number: int, text: str) -> GridLine:
    text = _COLOUR.sub("", text)
    numbered = _ROW_NUMBER.match(text)
    line = GridLine(whole_line(number, text), [], [], bool(numbered))
    in_parentheses = False
    for match in islice(CELL.finditer(text, numbered.end() if numbered else 0), _MOST_WORDS):
        word = match[0]
        place = Place(number, match.start() + 1, len(word), text)
        if word in "()":
            in_parentheses = word == "("
        elif cell := Cell(UNKNOWN) if word.strip('"') in HASHES else read_cell(word):
            line.slots.append(Slot(place, Cell(cell.card, cell.is_down or in_parentheses)))
        elif word in _EMPTY:
            line.slots.append(Slot(place))
        elif word.startswith("#") and line.cards and not text.lstrip().startswith("#"):
            break
        elif normalise(word).strip('"'):
            line.other_words.append(place)
    return line


def read_labels(number: int, text: str) -> GridLine | None:
    """The column numbers or letters above a table, if this line is those."""
    words = list(islice(re.finditer(r"(?i)(?:col(?:umn)?\.? )?[^\s,;|]+", text), _MOST_WORDS))
    words = [word for word in words if word[0] != '""']
    found = [_LABEL.fullmatch(normalise(word[0]).replace(" ", "")) for word in words]
    order = [int(m[1][:9]) if m[1] else ord(m[2]) - ord("a") + 1 for m in found if m]
    if len(words) < 4 or order not in ([*range(1, len(words) + 1)], [*range(len(words))]):
        return None
    slots = [Slot(Place(number, word.start() + 1, len(word[0]), text)) for word in words]
    return GridLine(whole_line(number, text), slots, [])
