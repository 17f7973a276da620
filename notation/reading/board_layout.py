"""Where the cards of a pasted board lie, and under which variant.

A board's lines may be its rows or its columns, or they may list a pack in dealing order. The key
`rows:` or `columns:` above them tells which, as do labels on the columns. Without those, the
face-down cards, here `??`, have to tell:

    ?? ?? ?? ?? Kh 3d 9c    In the classic game four columns start face down, so this is a row.
    ?? ?? ?? 9c Kh 7d 3h    Three cards of a column are face down, so this is a column.

A board that could be read in two ways is refused, and never read by a guess.
"""

from collections import Counter
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from notation.cards import KING, PACK, Cell
from notation.exceptions import ScorpionError, bad_deal, bad_file
from notation.language import _, ngettext, quoted, sentences
from notation.layout import Cards, Layout, check_pack
from notation.places import text_at
from notation.reading.board import Board
from notation.reading.grid_columns import Columns, columns_of
from notation.reading.header import how_to_start, read_word
from notation.reading.piles import advice_on_cards, count_face_down, unstated_stock
from notation.syntax.scalars import Node
from notation.variants import Variant


class _Form(Enum):
    """What the lines of a board are."""

    ROWS = auto()
    COLUMNS = auto()
    PACK = auto()


class BoardLayout(NamedTuple):
    layout: Layout
    how_read: str | None
    """A notice of how the board was read, or None for a board under `rows:` or `columns:`."""


def read_board(board: Board, values: dict[str, Node]) -> BoardLayout:
    """Give a board's layout, and add its rules and its stock to the header's `values`."""
    _check_lines(board)
    if board.stocks:
        values["stock"] = board.stocks[0]
    if board.title:
        values["variant"] = Node(board.title["variant"], board.place)
        values["stock-rule"] = Node(board.title["stock_rule"], board.place)
    variants = _possible_variants(board, values)
    form = _form_of(board, variants)
    undealt: Cards = ()
    if form is _Form.PACK:
        pack = _whole_pack(board)
        variant = _variant_of_pack(pack, variants)
        columns = _dealt_columns(pack, variant)
        undealt = _cards_of(pack[len(pack) - variant.rules.stock_size :])
        values.pop("stock", None)
    else:
        columns = _columns_of(board, form, variants)
        variant = _variant_of_columns(columns, variants)
    values["variant"] = Node(variant, board.place)
    cards = tuple(map(_cards_of, columns))
    stock = undealt or unstated_stock(cards, variant.rules)
    layout = Layout(cards, _face_down(board, columns, variant), stock)
    return BoardLayout(layout, None if board.key else _how_read(form, variant))


def _check_lines(board: Board) -> None:
    for line in board.lines:
        if line.other_words:
            word = line.other_words[0]
            message = _("{text} is not a card", text=quoted(text_at(word)))
            raise bad_deal(message, advice_on_cards(), word)
    if len(board.stocks) > 1:
        raise bad_deal(_("the board has two stocks"), None, board.stocks[1].place)


def _possible_variants(board: Board, values: dict[str, Node]) -> list[Variant]:
    """The variant that the header states, or else every variant.

    But a board under a key is part of a header, and a header that names no variant is classic.
    """
    stated = read_word(values, "variant", Variant.read)
    if stated:
        return [stated]
    return [Variant.CLASSIC] if board.key else list(Variant)


def _form_of(board: Board, variants: list[Variant]) -> _Form:
    if board.key:
        return _Form.ROWS if board.key == "rows" else _Form.COLUMNS
    if board.labels:
        return _Form.ROWS
    lines = [line.cards for line in board.lines]
    as_columns = _dealt_by(lines, variants)
    as_rows = _dealt_by(_transposed(lines), variants)
    # The program PySolFC calls the stock `Talon` and prints a line for each column. So such a
    # board is read by columns, unless its cards fit only as rows.
    if board.has_talon and (as_columns or not as_rows):
        return _Form.COLUMNS
    if len(lines) == 1 or all(len(line) == 1 for line in lines):
        return _Form.PACK
    if _has_gaps(board, variants):
        return _Form.ROWS
    _check_equally_long(board)
    if as_rows and not as_columns:
        return _Form.ROWS
    if as_columns and not as_rows:
        return _Form.COLUMNS
    raise _rows_or_columns(board, as_rows)


def _has_gaps(board: Board, variants: list[Variant]) -> bool:
    """Whether the lines leave places empty, as only the rows of a later position do."""
    marks_empty_places = any(len(line.slots) > len(line.cards) > 0 for line in board.lines)
    if marks_empty_places:
        return True
    lengths = [len(line.cards) for line in board.lines]
    widths = {variant.rules.columns for variant in variants}
    is_ragged = len(set(lengths)) > 1
    # Short, uneven lines are rows if no variant has as many columns as there are lines.
    if is_ragged and len(lengths) > max(lengths) and len(lengths) not in widths:
        return True
    try:
        heights = [len(column) for column in _columns_of_rows(board, variants)]
    except ScorpionError:
        return False
    # A column that is longer than one on its left means that some row has a gap in it.
    return heights != sorted(heights, reverse=True)


def _check_equally_long(board: Board) -> None:
    lengths = Counter(len(line.cards) for line in board.lines)
    usual, _count = lengths.most_common(1)[0]
    for line in board.lines:
        if len(line.cards) != usual:
            message = ngettext(
                "this line has {count} card, and most have {usual}",
                "this line has {count} cards, and most have {usual}",
                len(line.cards),
                usual=usual,
            )
            advice = _("if no card is missing, put rows: or columns: above the board")
            raise bad_deal(message, advice, line.place)


def _rows_or_columns(board: Board, dealt_by: Variant | None) -> ScorpionError:
    """The error for equally long lines that could be rows as well as columns."""
    advice = _(
        "put rows: above the board if it is as it looks, or columns: if each line is a column"
    )
    sides = {len(board.lines), len(board.lines[0].cards)}
    fitting = [each for each in Variant if {each.rules.rows, each.rules.columns} == sides]
    variant = dealt_by or next(iter(fitting), Variant.CLASSIC)
    if variant is not Variant.CLASSIC:
        advice = sentences(advice, _("above that, put variant: {variant}", variant=variant))
    message = _("the face-down cards do not tell whether these lines are rows or columns")
    return bad_deal(message, advice, board.place)


def _columns_of(board: Board, form: _Form, variants: list[Variant]) -> Columns:
    if form is _Form.ROWS:
        return _columns_of_rows(board, variants) if board.labels or board.lines else []
    lines = board.lines
    # A spreadsheet's empty rows are empty columns, if the board has too few columns otherwise.
    if board.key and board.empty_lines and len(lines) < variants[0].rules.columns:
        lines = sorted(lines + board.empty_lines, key=lambda line: line.place)
    return [line.cards for line in lines]


def _columns_of_rows(board: Board, variants: list[Variant]) -> Columns:
    is_scorpions_board = bool(board.title or board.footer)
    return columns_of(
        board.lines, board.labels, _width_of_rows(board, variants), is_scorpions_board
    )


def _width_of_rows(board: Board, variants: list[Variant]) -> int:
    """How many columns the rows have. A width that some row fills exactly is preferred."""
    if board.labels:
        return len(board.labels.slots)
    longest = max((len(line.cards) for line in board.lines), default=0)
    wide_enough = {each.rules.columns for each in variants if each.rules.columns >= longest}
    filled = wide_enough & {len(line.slots) for line in board.lines}
    return min(filled or wide_enough, default=longest)


def _whole_pack(board: Board) -> list[Cell]:
    cells = [cell for line in board.lines for cell in line.cards]
    if len(cells) == len(PACK):
        return cells
    # Fewer cards than one suit has are more likely moves than a pack.
    if len(cells) < KING:
        raise bad_file(_("these moves have no deal"), how_to_start(), board.place)
    message = ngettext(
        "this pack has {count} card, not 52", "this pack has {count} cards, not 52", len(cells)
    )
    try:
        check_pack(Layout(columns=(), face_down=(), stock=_cards_of(cells)))
    except ScorpionError as error:
        message = sentences(message, error.message)
    raise bad_deal(message, None, board.place)


def _dealt_columns(pack: list[Cell], variant: Variant) -> Columns:
    width = variant.rules.columns
    end = len(pack) - variant.rules.stock_size
    return [pack[index:end:width] for index in range(width)]


def _variant_of_pack(pack: list[Cell], variants: list[Variant]) -> Variant:
    """The first variant that would deal the pack's hidden cards face down, or else the first."""
    for variant in variants:
        if _is_dealt_by(_dealt_columns(pack, variant), variant):
            return variant
    return variants[0]


def _variant_of_columns(columns: Columns, variants: list[Variant]) -> Variant:
    """The first variant with these face-down cards, or else with this width, or else the first."""
    of_this_width = (variant for variant in variants if variant.rules.columns == len(columns))
    return _dealt_by(columns, variants) or next(of_this_width, variants[0])


def _dealt_by(columns: Columns, variants: list[Variant]) -> Variant | None:
    return next((variant for variant in variants if _is_dealt_by(columns, variant)), None)


def _is_dealt_by(columns: Columns, variant: Variant) -> bool:
    """Whether the columns have the shape and the face-down cards of this variant's deal."""
    rules = variant.rules
    hidden = [[cell.is_hidden for cell in column] for column in columns]
    return hidden == [[row < down for row in range(rules.rows)] for down in rules.face_down]


def _face_down(board: Board, columns: Columns, variant: Variant) -> tuple[int, ...]:
    """Count the face-down cards of each column.

    Columns of the dealt length with nothing marked as face down are an opening deal. A bare `??`
    counts as such a mark, except under `rows:` or `columns:`.
    """
    rules = variant.rules
    # `read_layout` refuses a wrong width later.
    if len(columns) != rules.columns:
        return rules.face_down
    is_marked = any(cell.is_down if board.key else cell.is_hidden for cell in chain(*columns))
    if set(map(len, columns)) == {rules.rows} and not (board.title or is_marked):
        return rules.face_down
    hidden = [[cell.is_hidden for cell in column] for column in columns]
    return tuple(count_face_down(column, board.place) for column in hidden)


def _cards_of(cells: list[Cell]) -> Cards:
    return tuple(cell.card for cell in cells)


def _transposed(lines: Columns) -> Columns:
    """The columns of these rows, or none unless the rows are equally long."""
    if len(set(map(len, lines))) != 1:
        return []
    return [list(cells) for cells in zip(*lines, strict=True)]


def _how_read(form: _Form, variant: Variant) -> str:
    if form is _Form.PACK:
        return _("the cards are read as a pack in dealing order, under {variant}", variant=variant)
    if form is _Form.COLUMNS:
        return _("the board is read with a line for each column, under {variant}", variant=variant)
    return _("the board is read as it looks, a line for each row, under {variant}", variant=variant)
