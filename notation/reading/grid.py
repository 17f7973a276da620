"""The lines of a pasted board, cut into cells, and which column each card stands in."""

import re
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from notation.cards import CELL, HASHES, UNKNOWN, Cell, Columns, read_cell
from notation.errors import Place, bad_deal
from notation.language import _
from notation.record import whole_line
from notation.syntax.spelling import normalise
from notation.writing.board import CELL_WIDTH

# What `export` prints above a board, in either language: the deal, the variant, the stock rule.
TITLE = re.compile(
    r"\s*(?:\w+\s+((?:ms)?[0-9]+)|\w+)\s+\(([\w,=-]+),"
    r"\s+\w+\s+(?:— )?([a-z-]+|[а-я ]+)\)(?:   .*|\s*)"
)
_SEPARATOR = re.compile(r"[\t,;|]")
_ROW_NUMBER = re.compile(r"\s*(?:\"?[0-9]{1,2}[.):]?\"?(?=[\s,;|])|:)")
_LABEL = re.compile(r"[\[(\"']?(?:[^\W\d]*\.?([0-9]+)|([a-z]))[])\"'.:]?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # left in text copied from another terminal game
_EMPTY = ('""', "--", "-", ".", "·", "[]")
_MOST_WORDS = 200  # the rest of a longer line is not looked at


class Slot(NamedTuple):
    """A place in a line that holds a card, or else a label or the mark of an empty place."""

    place: Place
    cell: Cell | None = None

    @property
    def field(self) -> int:
        """How many separators stand before it."""
        return len(_SEPARATOR.findall(self.place.text, 0, self.place.column - 1))

    @property
    def start(self) -> int:
        """How far from the left margin it stands on a screen."""
        return len(self.place.text[: self.place.column - 1].expandtabs())

    @property
    def end(self) -> int:
        return self.start + self.place.width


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


def columns_of(rows: list[GridLine], labels: GridLine | None, width: int, is_ours: bool) -> Columns:
    """The columns of a table. `is_ours` says that it has the title or the footer that we print.

    Pasting can change white space, so a row with too few cells is never placed by a guess.
    """
    full = [row for row in rows if len(row.cards) == len(row.slots) == width]
    guide = labels or next(iter(full), None)
    lines = [*rows, *([labels] if labels else [])]
    is_parted = all(len({slot.field for slot in line.slots}) == len(line.slots) for line in lines)
    is_sheet = is_parted and any(_SEPARATOR.search(line.place.text) for line in lines)
    first = _first_field(rows, guide, full, width) if is_sheet else None
    edges = _sure_edges(guide, full, is_ours) if guide and not is_sheet else []
    columns = Columns([] for _index in range(width))
    for depth, row in enumerate(rows):
        if len(row.slots) == width or not row.cards:
            indices = [*range(len(row.slots))]
        elif first is not None:
            indices = [slot.field - max(first, row.is_numbered) for slot in row.slots]
        else:
            indices = _lined_up(row, guide, edges)
        for index, (place, cell) in zip(indices, row.slots, strict=True):
            if cell and not (0 <= index < width and len(columns[index]) == depth):
                message = _("this card is out of line, so its column is not known")
                raise bad_deal(message, mark_the_gaps(), place)
            if cell:
                columns[index].append(cell)
    return columns


def mark_the_gaps() -> str:
    return _("check that no card is missing, and mark each empty place in a row with a dot")


def _first_field(
    rows: list[GridLine], guide: GridLine | None, full: list[GridLine], width: int
) -> int | None:
    """How many separators stand before a spreadsheet's first column. None if they are in doubt."""
    texts = [row.place.text.rstrip(" ") for row in rows]
    counts = [len(_SEPARATOR.findall(text)) for text in texts]
    first = guide.slots[0].field if guide else 0
    starts_late = not (
        guide or rows[0].is_numbered or (rows[0].slots and not rows[0].slots[0].field)
    )
    if starts_late and max(counts) >= width:  # a margin, or an empty column
        return None
    if any(row.slots[-1].field != max(first, row.is_numbered) + width - 1 for row in full):
        return None
    if len(set(counts)) <= 1 and min(counts, default=width) >= width - 1:
        return first
    padded = (
        count for text, count in zip(texts, counts, strict=True) if _SEPARATOR.match(text[-1])
    )
    if min(padded, default=max(counts)) < max(counts):  # a row lacks one, or has one too many
        return None
    # Runs of spaces that became tabs leave no cell empty.
    skips = any(row.slots[-1].field >= first + len(row.slots) for row in rows if row.slots)
    # A chat trims both ends of a line. A row that starts with a tab shows that none did.
    is_bare = not (rows[0].is_numbered or (guide and not guide.cards))
    may_be_trimmed = is_bare and not any(text.startswith("\t") for text in texts)
    in_doubt = not skips or may_be_trimmed or any(" " in text for text in texts)
    return None if in_doubt and any("\t" in text for text in texts) else first


def _sure_edges(guide: GridLine, full: list[GridLine], is_ours: bool) -> list[str]:
    """By which of their edges the cards line up with the guide, as far as the table shows it."""
    gaps = {after.end - before.end for before, after in pairwise(guide.slots)}
    edges = ["end"] * (len(gaps) == 1) if is_ours else ["end", "start"]
    sure = [edge for edge in edges if all(_at(row, edge) == _at(guide, edge) for row in full)]
    return sure + ["end"] * (gaps == {CELL_WIDTH} and not guide.cards)


def _lined_up(row: GridLine, guide: GridLine | None, edges: list[str]) -> list[int]:
    for edge in edges:
        if guide and set(_at(row, edge)) <= set(_at(guide, edge)):
            return [*map(_at(guide, edge).index, _at(row, edge))]
    message = _("this row has no cell for some column, and its cards do not line up")
    raise bad_deal(message, mark_the_gaps(), row.place)


def _at(line: GridLine, edge: str) -> list[int]:
    return [*map(attrgetter(edge), line.slots)]
