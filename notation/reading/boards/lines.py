"""Which lines of a file belong to a pasted board. A line that could be something else does not."""

import re
from itertools import takewhile

from notation.errors import ScorpionError
from notation.reading.boards.board import STOCK_KEYS, Board
from notation.reading.boards.grid import TITLE, read_grid_line, read_labels
from notation.reading.draft import MOST_TITLE_LINES, Draft, NumberedLines
from notation.record import TOP
from notation.syntax.keys import KeyLine, is_divider
from notation.syntax.position_line import LINE
from notation.syntax.tokens import read_line


def starts_board(draft: Draft, number: int, text: str, pending: NumberedLines) -> bool:
    """Open a board with this line, if it is the first of one."""
    last = draft.fields[-1] if draft.fields and not draft.has_divider else None
    key = last if last and last.is_bare_layout and len(last.lines) == 1 else None
    if draft.tree.main.moves or (draft.has_deal and not key) or len(draft.title) > MOST_TITLE_LINES:
        return False
    line = read_grid_line(number, text)
    is_row = line.is_cells if key and text[0].isspace() else line.is_mostly_cells
    is_item = text.lstrip().startswith("-")
    if is_item or not (is_row or read_labels(number, text) or TITLE.fullmatch(text)):
        return False
    board = Board(key.place, key.head.name) if key else Board(line.place)
    if key:
        draft.fields.pop().read(draft.comments)
    for field in [each for each in draft.fields if each.head.name in STOCK_KEYS and each.head.rest]:
        draft.fields.remove(field)
        board.add(field.number, field.lines[0])
    draft.open_board(board)
    # Rows that start with `##`, a face-down card, have been waiting among the comments.
    rows = list(takewhile(lambda each: read_grid_line(*each).is_cells, reversed(pending)))[::-1]
    draft.add_comments(pending[: len(pending) - len(rows)], TOP)
    pending.clear()
    for each in [*rows, (number, text)]:
        _add(draft, board, *each)
    return True


def goes_on_board(draft: Draft, board: Board, number: int, text: str, key: KeyLine | None) -> bool:
    """Add a line to the open board, if it belongs there."""
    content = text.strip()
    if key:
        is_taken = key.name in STOCK_KEYS and not board.stock and (key.rest or not board.key)
    elif content.startswith("#"):
        is_taken = read_grid_line(number, text).is_cells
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


def _is_moves(text: str, board: Board) -> bool:
    """Whether a line is moves, which may follow a board with no `---` between."""
    if not board.lines or read_grid_line(0, text).is_cells:
        return False
    return all(not isinstance(token.meaning, ScorpionError) for token in read_line(text).tokens)
