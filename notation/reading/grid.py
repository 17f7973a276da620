"""The lines of a pasted board, cut into cells. What they mean is for `pasted` to say."""

import re
from itertools import islice
from typing import NamedTuple

from notation.cards import UNKNOWN
from notation.errors import Place, ScorpionError
from notation.language import _
from notation.record import whole_line
from notation.syntax.cells import CELL, HASHES, Cell, read_cell
from notation.syntax.spelling import normalise

_DELIMITER = re.compile(r"[\t,;|]")
_ROW_NUMBER = re.compile(r"\s*(?:\"?[0-9]{1,2}[.):]?\"?(?=[\s,;|])|:)")
_LABEL = re.compile(r"[\[(\"']?(?:[^\W\d]*\.?([0-9]+)|([a-z]))[])\"'.:]?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # as another terminal game may leave it
_EMPTY = ('""', "--", "-", ".", "[]")
_MOST_WORDS = 200  # a longer line is not looked into


class Slot(NamedTuple):
    """A cell and where it stands."""

    cell: Cell
    place: Place
    field: int  # how many delimiters stand before it

    @property
    def middle(self) -> float:
        return self.place.column + self.place.width / 2


class GridLine(NamedTuple):
    place: Place
    slots: list[Slot]
    strangers: list[Place]  # the words that are no cells
    blanks: int  # the marks of an empty column
    is_numbered: bool
    is_delimited: bool

    @property
    def is_cells(self) -> bool:
        return bool(self.slots or self.blanks) and not self.strangers

    @property
    def is_mostly_cells(self) -> bool:
        return len(self.slots) > 2 * len(self.strangers)


def read_grid_line(number: int, text: str) -> GridLine:
    text = _COLOUR.sub("", text)
    numbered = _ROW_NUMBER.match(text)
    slots, strangers, blanks = [], [], 0
    is_open = False
    for match in islice(CELL.finditer(text, numbered.end() if numbered else 0), _MOST_WORDS):
        word = match[0]
        place = Place(number, match.start() + 1, len(word), text)
        if word in "()":
            is_open = word == "("
        elif cell := Cell(UNKNOWN) if word.strip('"') in HASHES else read_cell(word):
            field = len(_DELIMITER.findall(text, 0, match.start()))
            slots.append(Slot(Cell(cell.card, cell.is_down or is_open), place, field))
        elif word in _EMPTY:
            blanks += 1
        elif word.startswith("#") and slots and not text.lstrip().startswith("#"):
            break
        elif normalise(word).strip('"'):
            strangers.append(place)
    is_delimited = bool(_DELIMITER.search(text.partition(" # ")[0].rstrip(" ,;")))
    return GridLine(
        whole_line(number, text), slots, strangers, blanks, bool(numbered), is_delimited
    )


def read_labels(number: int, text: str) -> list[Slot] | None:
    """The column numbers or letters above a table, if this line is those."""
    words = list(islice(re.finditer(r"(?i)(?:col(?:umn)?\.? )?[^\s,;|]+", text), _MOST_WORDS))
    words = [word for word in words if word[0] != '""']
    found = [_LABEL.fullmatch(normalise(word[0]).replace(" ", "")) for word in words]
    order = [int(m[1][:9]) if m[1] else ord(m[2]) - ord("a") + 1 for m in found if m]
    if len(words) < 4 or order not in ([*range(1, len(words) + 1)], [*range(len(words))]):
        return None
    return [
        Slot(
            Cell(UNKNOWN),
            Place(number, word.start() + 1, len(word[0]), text),
            len(_DELIMITER.findall(text, 0, word.start())),
        )
        for word in words
    ]


def as_it_looks(lines: list[GridLine], labels: list[Slot] | None) -> list[list[Cell]]:
    """The columns of a table. In a row that is not full, each card is placed by where it stands."""
    guide = labels or max(lines, key=lambda line: len(line.slots)).slots
    columns: list[list[Cell]] = [[] for label in guide]
    for depth, line in enumerate(lines):
        for index, slot in enumerate(line.slots):
            if len(line.slots) < len(guide):
                index = _index_under(guide, line, slot)
            if not 0 <= index < len(columns) or len(columns[index]) != depth:
                message = _("this card is out of line, so its column is not known")
                advice = _("check that no card of this row or the one above is missing")
                raise ScorpionError("bad-deal", message, advice, slot.place)
            columns[index].append(slot.cell)
    return columns


def _index_under(guide: list[Slot], line: GridLine, slot: Slot) -> int:
    if line.is_delimited:
        # The labels may or may not leave room for the rows' numbers.
        return slot.field - max(guide[0].field, line.is_numbered)
    return min(range(len(guide)), key=lambda index: abs(guide[index].middle - slot.middle))
