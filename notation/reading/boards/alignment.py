"""Which column each card of a pasted table stands in."""

import re
from itertools import chain, combinations, islice, pairwise

from notation.errors import ScorpionError, bad_deal
from notation.language import _
from notation.reading.boards.grid import GridLine, Slot
from notation.syntax.cells import Columns
from notation.variants import Variant

_PITCH = 7  # how many characters apart `export` prints the columns

_FEWEST_TABS = min(variant.rules.columns for variant in Variant) - 1
Indices = list[list[int]]  # for each slot of each row, the column that it seems to stand in


def columns_of(rows: list[GridLine], labels: GridLine | None, is_export: bool) -> Columns:
    """The columns of a table. `is_export` says that it has `export`'s title or footer.

    Pasting can change white space, so it is trusted only as far as the table shows it survived.
    """
    guide = labels or max(rows, key=lambda row: len(row.cards))
    slots = [slot for slot in guide.slots if labels or slot.cell]
    guide, columns = guide._replace(slots=slots), Columns([] for slot in slots)
    indices, has_indents = _as_printed(guide, rows) or (_as_typed(guide, rows, is_export), True)
    for depth, row in enumerate(rows):
        cards = [slot for slot in row.slots if slot.cell]
        unfinished = [index for index, column in enumerate(columns) if len(column) == depth]
        if len(cards) >= len(columns) or not cards:
            ways = [[*range(len(cards))]]
        elif len(row.slots) == len(columns):
            ways = [[index for index, slot in enumerate(row.slots) if slot.cell]]
        elif indices:
            seen = [n for n, slot in zip(indices[depth], row.slots, strict=True) if slot.cell]
            shifted = ([n - seen[0] + first for n in seen] for first in unfinished)
            ways = [seen] if has_indents else [w for w in shifted if {*w} <= {*unfinished}]
        else:
            ways = [[*way] for way in islice(combinations(unfinished, len(cards)), 2)]
        if len(ways) != 1:
            raise _lost_spacing(bool(indices)).at(row.place)
        for index, slot, cell in zip(ways[0], cards, row.cards, strict=True):
            if index not in unfinished or len(columns[index]) != depth:
                raise _out_of_line(slot)
            columns[index].append(cell)
    return columns


def is_split_into_cells(rows: list[GridLine], labels: GridLine | None) -> bool:
    """Whether one sign parts all the cards, and leaves a cell empty."""
    texts = [row.place.text for row in rows]
    signs = set(re.findall(r"[\t,;]", "".join(texts)))
    is_parted = all(len({slot.field for slot in row.slots}) == len(row.slots) for row in rows)
    if signs != {"\t"}:
        has_gap = any(re.search(r'(?:^|[,;]) *(?:"" *)?(?:[,;]|$)', text) for text in texts)
        return len(signs) == 1 and is_parted and has_gap
    # Tabs that stand for spaces come with spaces, or leave no empty cell inside a row or after it.
    if any(re.search(r"(?<!\[) ", text.rstrip(" ")) for text in texts) or not is_parted:
        return False
    lines = [*texts, *([labels.place.text] if labels else [])]
    counts = {text.count("\t") for text in lines}
    is_even = len(counts) == 1 and min(counts) >= _FEWEST_TABS
    return is_even or (not labels and any("\t\t" in text for text in texts))


def columns_by_cells(rows: list[GridLine], labels: GridLine | None, width: int) -> Columns:
    """The columns of a table that `is_split_into_cells`, any of which may be empty."""
    columns = Columns([] for _index in range(len(labels.slots) if labels else width))
    first = labels.slots[0].field if labels else 0
    counts = [len(re.findall(r"[\t,;]", row.place.text)) for row in rows]
    is_padded = any(row.place.text.rstrip(" ").endswith((",", ";")) for row in rows)
    for depth, (row, count) in enumerate(zip(rows, counts, strict=True)):
        spare = count + 1 - max(first, row.is_numbered) - len(columns)
        # With a cell too many and the first one empty, that may be a margin or an empty column.
        may_be_margin = spare > 0 and not (labels or row.is_numbered or rows[0].slots[0].field == 0)
        if may_be_margin or (is_padded and count != counts[0]):
            message = _("this row does not have one cell for each column")
            raise bad_deal(message, _("check for a sign too many or too few"), row.place)
        for slot in row.slots:
            index = slot.field - max(first, row.is_numbered)
            if slot.cell and not (0 <= index < len(columns) and len(columns[index]) == depth):
                raise _out_of_line(slot)
            if slot.cell:
                columns[index].append(slot.cell)
    return columns


def _out_of_line(slot: Slot) -> ScorpionError:
    message = _("this card is out of line, so its column is not known")
    advice = _("check that no card of this row or the one above is missing")
    return bad_deal(message, advice, slot.place)


def _as_printed(guide: GridLine, rows: list[GridLine]) -> tuple[Indices, bool] | None:
    """For a table with `export`'s gaps: the indices, and whether its indentation survived too."""
    uneven, even = None, []
    for tab_size in (8, 4, 2):
        top, *ends = ([slot.end(tab_size) for slot in line.slots] for line in (guide, *rows))
        has_gaps = all((b - a) % _PITCH == 0 for row in ends for a, b in pairwise(row))
        if has_gaps and {b - a for a, b in pairwise(top)} == {_PITCH}:
            # A full row is a surer margin than the labels: a copy often starts at the first label.
            left = next((row for row in ends if len(row) == len(top)), top)[0]
            is_flush = max(row.place.column for row in (guide, *rows)) == guide.place.column
            is_stripped = is_flush and (left != top[0] or guide.place.column == 1)
            is_even = all((end - left) % _PITCH == 0 for row in ends for end in row)
            indices = [[(end - left) // _PITCH for end in row] for row in ends]
            if is_even and not is_stripped and all(n < len(top) for n in chain(*indices)):
                even.append(indices)
            uneven = uneven or (indices, False)
    # Tabs in the indentation alone fit every tab size, so the sizes that line up must agree.
    return (even[0], True) if even and even.count(even[0]) == len(even) else uneven


def _as_typed(guide: GridLine, rows: list[GridLine], is_export: bool) -> Indices | None:
    """For any other table: the indices, unless its gaps may have been squeezed or made tabs."""
    if any(len({slot.field for slot in line.slots}) > 1 for line in (guide, *rows)):
        return _by_delimiters(guide, rows)
    middles = [slot.end() - slot.place.width / 2 for slot in guide.slots]
    indices = [[_nearest(middles, slot) for slot in row.slots] for row in rows]
    fits = _fits(indices, guide)
    if len({line.place.column for line in (guide, *rows)}) > 1:
        is_sound = 2 * sum(fits) >= len(fits) and (_skips_column(indices) or not is_export)
    else:  # no line is indented more than another, which is right only in a left-aligned table
        placed = zip(chain(*(row.slots for row in rows)), chain(*indices), strict=True)
        is_left = (slot.place.column < guide.slots[index].place.column for slot, index in placed)
        starts_early = not guide.cards and any(is_left)
        is_sound = all(fits) and not (is_export or starts_early)
    return indices if is_sound else None


def _by_delimiters(guide: GridLine, rows: list[GridLine]) -> Indices | None:
    first = guide.slots[0].field  # the labels may or may not leave room for the rows' numbers
    indices = [[slot.field - max(first, row.is_numbered) for slot in row.slots] for row in rows]
    tabs = {row.place.text: row.place.text.count("\t") for row in rows}
    most = max(tabs.values(), default=0)
    # A spreadsheet puts as many tabs in every row. If rows differ, the tabs may have been spaces.
    is_padded = any(re.search(r"\t +\S|\S +\t", text) for text in tabs)
    is_cut = any(count < most and text.endswith("\t") for text, count in tabs.items())
    is_sound = {*tabs.values()} == {most} or (not (is_padded or is_cut) and _skips_column(indices))
    return indices if is_sound and all(_fits(indices, guide)) else None


def _nearest(middles: list[float], slot: Slot) -> int:
    middle = slot.end() - slot.place.width / 2
    return min(range(len(middles)), key=lambda index: abs(middles[index] - middle))


def _fits(indices: Indices, guide: GridLine) -> list[bool]:
    """For each slot of the full rows, whether it seems to stand in the column that it must."""
    full_rows = (row for row in indices if len(row) == len(guide.slots))
    return [index == order for row in full_rows for order, index in enumerate(row)]


def _skips_column(indices: Indices) -> bool:
    return any(index > order for row in indices for order, index in enumerate(row))


def _lost_spacing(has_gaps: bool) -> ScorpionError:
    message = _("this row is out of line: a card is missing, or spaces were lost or became tabs")
    if has_gaps:
        message = _("the board has lost its indentation, so the columns of this row are not known")
    advice = _("paste the board again with its spaces kept, or write -- in each empty place")
    return bad_deal(message, advice)
