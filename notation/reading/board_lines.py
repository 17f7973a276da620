"""Which lines of a file belong to a pasted board. Only lines that could be nothing else do."""

import re
from itertools import takewhile

from notation.errors import ScorpionError
from notation.reading.draft import Draft, Loose
from notation.reading.grid import read_grid_line, read_labels
from notation.reading.pasted import STOCK_KEYS, TITLE, Board
from notation.record import TOP
from notation.syntax.keys import KeyLine, is_divider
from notation.syntax.position_line import LINE
from notation.syntax.tokens import read_line


def is_title(text: str) -> bool:
    return bool(TITLE.fullmatch(text))


def starts_board(draft: Draft, number: int, text: str, loose: Loose) -> bool:
    """Open a board with this line, if it is the first of one. Some of `loose` may be rows of it."""
    last = draft.fields[-1] if draft.fields and not draft.has_divider else None
    is_under_key = (
        last
        and last.head.name in ("rows", "columns")
        and last.head.plain == ""
        and len(last.lines) == 1
    )
    if draft.tree.main.moves or (draft.has_deal and not is_under_key) or len(draft.strays) > 3:
        return False
    line = read_grid_line(number, text)
    is_item = text.lstrip().startswith("-")
    is_cells = (
        line.is_cells
        if is_under_key and text[0].isspace()
        else line.is_cells or line.is_mostly_cells
    )
    if is_item or not (is_cells or read_labels(number, text) or TITLE.fullmatch(text)):
        return False
    board = Board(line.place)
    if last and is_under_key:
        board = Board(last.place, last.head.name)
        draft.fields.pop().read(draft.comments)
    for field in [
        field for field in draft.fields if field.head.name in STOCK_KEYS and field.head.rest
    ]:
        draft.fields.remove(field)
        board.add(field.number, field.lines[0])
    draft.open_board(board)
    # A row that starts with `##` has looked like a comment so far.
    rows = list(takewhile(lambda each: _is_row(*each), reversed(loose)))[::-1]
    draft.add_comments(loose[: len(loose) - len(rows)], TOP)
    loose.clear()
    for each in [*rows, (number, text)]:
        _add(draft, board, *each)
    return True


def goes_on_board(draft: Draft, board: Board, number: int, text: str, key: KeyLine | None) -> bool:
    """Add a line to the open board, if it belongs there."""
    content = text.strip()
    if key:
        is_taken = key.name in STOCK_KEYS and not board.stock and (key.rest or not board.key)
    elif content.startswith("#"):
        is_taken = _is_row(number, text)
    elif is_divider(text):
        is_taken = not board.lines and not board.stock and not content.strip("-")  # a table's rule
    else:
        is_next = board.labels and TITLE.fullmatch(text)
        is_other = content[:1] in "{" or LINE.match(text) or is_next or _is_moves(text, board)
        is_taken = not is_other
    if is_taken:
        _add(draft, board, number, text)
    return bool(is_taken)


def _add(draft: Draft, board: Board, number: int, text: str) -> None:
    board.add(number, text)
    if comment := re.search(r"\s#(?!#{1,2}(?:[\s,;]|$))", text):
        draft.add_comments([(number, text[comment.start() :])], "columns")


def _is_row(number: int, text: str) -> bool:
    return read_grid_line(number, text).is_cells


def _is_moves(text: str, board: Board) -> bool:
    """The `---` above the moves may be left out."""
    if not board.lines or read_grid_line(0, text).is_cells:
        return False
    return all(not isinstance(token.meaning, ScorpionError) for token in read_line(text).tokens)
