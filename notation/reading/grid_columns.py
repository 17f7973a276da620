"""Which column each card stands in, when the rows of a pasted board have gaps.

    1    2    3    4        1,2,3,4
    5s   Js   4c   Kd       5s,Js,4c,Kd
    9c        8h            9c,,8h,

A slot is a card, a label, or a mark for an empty place. A row with a slot for each column leaves no
doubt. In the shorter row on the left, the 8h belongs to column 3 because it lines up with the
guide, which is the line of labels or else the first full row. In the spreadsheet on the right, it
belongs there because two separators stand before it. Pasting can change white space, so a board is
refused if its alignment or its separators are in doubt.
"""

from collections.abc import Callable
from itertools import pairwise
from operator import attrgetter

from notation.cards import Cell
from notation.exceptions import bad_deal
from notation.language import _
from notation.reading.grid import SEPARATOR, GridLine, Slot
from notation.writing.board import CELL_WIDTH

Columns = list[list[Cell]]

# The cards of a column line up by their left edges or by their right ones.
_Edge = Callable[[Slot], int]
_LEFT_EDGE: _Edge = attrgetter("start")
_RIGHT_EDGE: _Edge = attrgetter("end")


def columns_of(rows: list[GridLine], labels: GridLine | None, width: int, is_ours: bool) -> Columns:
    """The columns of these rows. `is_ours` says that the board has Scorpion's title or footer."""
    full_rows = [row for row in rows if len(row.cards) == len(row.slots) == width]
    guide = labels or next(iter(full_rows), None)
    margin = None
    edges = []
    if _is_spreadsheet([*rows, labels] if labels else rows):
        margin = _sure_margin(rows, guide, full_rows, width)
    elif guide:
        edges = _sure_edges(guide, full_rows, is_ours)
    columns: Columns = [[] for _index in range(width)]
    for depth, row in enumerate(rows):
        if len(row.slots) == width or not row.cards:
            indices = list(range(len(row.slots)))
        elif margin is not None:
            indices = [slot.separators - _margin_of(row, margin) for slot in row.slots]
        else:
            indices = _lined_up(row, guide, edges)
        _add_row(columns, row, depth, indices)
    return columns


def advice_on_gaps() -> str:
    return _("check that no card is missing, and mark each empty place in a row with a dot")


def _add_row(columns: Columns, row: GridLine, depth: int, indices: list[int]) -> None:
    """Put each card into the column of its index, where it must lie on a card of the row above."""
    for index, slot in zip(indices, row.slots, strict=True):
        if slot.cell is None:
            continue
        if not 0 <= index < len(columns) or len(columns[index]) != depth:
            message = _("this card is out of line, so its column is not known")
            raise bad_deal(message, advice_on_gaps(), slot.place)
        columns[index].append(slot.cell)


def _is_spreadsheet(lines: list[GridLine]) -> bool:
    """Whether the lines have separators, and one stands between any two slots."""
    for line in lines:
        if len({slot.separators for slot in line.slots}) < len(line.slots):
            return False
    return any(SEPARATOR.search(line.place.text) for line in lines)


def _margin_of(row: GridLine, margin: int) -> int:
    """The separators before a row's first column. A numbered row has at least one."""
    return max(margin, 1) if row.is_numbered else margin


def _sure_margin(
    rows: list[GridLine], guide: GridLine | None, full_rows: list[GridLine], width: int
) -> int | None:
    """How many separators stand before a spreadsheet's first column, or None if in doubt."""
    texts = [row.place.text.rstrip(" ") for row in rows]
    counts = [len(SEPARATOR.findall(text)) for text in texts]
    margin = guide.slots[0].separators if guide else 0
    if guide is None and _starts_with_an_empty_cell(rows[0]) and max(counts) >= width:
        # That cell could be a margin as well as an empty column.
        return None
    if any(row.slots[-1].separators != _margin_of(row, margin) + width - 1 for row in full_rows):
        return None
    has_every_cell = len(set(counts)) <= 1 and all(count >= width - 1 for count in counts)
    if has_every_cell:
        return margin
    # A row that is filled up with separators has as many as any row, unless one was lost or added.
    for text, count in zip(texts, counts, strict=True):
        if SEPARATOR.match(text[-1]) and count < max(counts):
            return None
    if any("\t" in text for text in texts) and _are_tabs_in_doubt(rows, texts, guide, margin):
        return None
    return margin


def _starts_with_an_empty_cell(row: GridLine) -> bool:
    return not row.is_numbered and (not row.slots or row.slots[0].separators > 0)


def _are_tabs_in_doubt(
    rows: list[GridLine], texts: list[str], guide: GridLine | None, margin: int
) -> bool:
    """Whether the tabs may be something else than one for each cell of a spreadsheet."""
    if any(" " in text for text in texts):
        return True
    # Runs of spaces that became tabs leave no cell empty.
    rows_with_slots = [row for row in rows if row.slots]
    if not any(row.slots[-1].separators >= margin + len(row.slots) for row in rows_with_slots):
        return True
    # A chat program may trim tabs off a line's ends. A row that starts with a tab rules that out.
    has_labels = guide is not None and not guide.cards
    return not (rows[0].is_numbered or has_labels or any(text.startswith("\t") for text in texts))


def _sure_edges(guide: GridLine, full_rows: list[GridLine], is_ours: bool) -> list[_Edge]:
    """The edges by which every full row lines up with the guide, so that a short row may too."""
    steps = {after.end - before.end for before, after in pairwise(guide.slots)}
    candidates = [_RIGHT_EDGE, _LEFT_EDGE]
    if is_ours:
        # Scorpion prints its columns right-aligned and evenly spaced.
        candidates = [_RIGHT_EDGE] if len(steps) == 1 else []
    edges = [
        edge
        for edge in candidates
        if all(_edges_of(row, edge) == _edges_of(guide, edge) for row in full_rows)
    ]
    is_our_labels = steps == {CELL_WIDTH} and not guide.cards
    if is_our_labels:
        edges.append(_RIGHT_EDGE)
    return edges


def _lined_up(row: GridLine, guide: GridLine | None, edges: list[_Edge]) -> list[int]:
    """For each slot of a row, the index of the guide's slot that it stands under."""
    if guide:
        for edge in edges:
            of_guide = _edges_of(guide, edge)
            of_row = _edges_of(row, edge)
            if set(of_row) <= set(of_guide):
                return [of_guide.index(at) for at in of_row]
    message = _("this row has no cell for some column, and its cards do not line up")
    raise bad_deal(message, advice_on_gaps(), row.place)


def _edges_of(line: GridLine, edge: _Edge) -> list[int]:
    return [edge(slot) for slot in line.slots]
