"""One game while its lines are being read, and the Record that they make at its end."""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import TYPE_CHECKING

from notation.errors import Place, ScorpionError, bad_file, quoted
from notation.language import _, sentences
from notation.moves import Move
from notation.reading.braces import Braces
from notation.reading.fields import Field
from notation.reading.header import (
    check_version,
    how_to_start,
    note_source,
    read_header,
    read_state,
)
from notation.reading.move_tree import MoveTree
from notation.record import TOP, Comment, Origin, Record, comment_in, text_at, whole_line
from notation.syntax.keys import DEAL_KEYS, KEYS, KeyLine, check_free_key
from notation.syntax.pgn import our_spelling
from notation.syntax.position_line import read_position_line
from notation.syntax.scalars import Node
from notation.syntax.spelling import as_name
from notation.syntax.tokens import WRITTEN_LINES, has_plain_words, read_line

if TYPE_CHECKING:
    from notation.reading.boards.board import Board

NumberedLines = list[tuple[int, str]]
_MOST_TITLE_LINES = 3
_KEYS_OF_A_STATE = {"legal", "moves-made", "columns", "face-down"}


class Draft:
    def __init__(self, file: str | None, game: int) -> None:
        self.tree = MoveTree()
        self.origin = Origin(file, game, {}, self.tree.main.spots)
        self.comments = self.tree.main.comments
        self.fields: list[Field] = []
        self.braces: Braces | None = None
        self.board: Board | None = None
        self.position_line: Place | None = None
        self.has_divider = False
        self.has_version = False
        self.size = 0  # in bytes
        self.first_body_line = 0  # 0 until a line of moves has come, readable or not
        self.title: NumberedLines = []  # text before any deal or move, which only a board may have

    @property
    def has_header(self) -> bool:
        return bool(self.fields or self.braces or self.board or self.position_line)

    @property
    def has_deal(self) -> bool:
        is_given = self.braces or self.board or self.position_line
        return bool(is_given) or any(field.head.name in DEAL_KEYS for field in self.fields)

    @property
    def bare_talon(self) -> Field | None:
        return next((f for f in self.fields if f.head.name == "talon" and not f.head.rest), None)

    def add_comments(self, lines: NumberedLines, anchor: str | None = None) -> None:
        """Keep the comments of these lines at the anchor, or else after the moves so far."""
        line = self.tree.line
        where = len(line.moves) if anchor is None else anchor
        for number, text in lines:
            if "#" in text:
                comment = text.split("#", 1)[1].rstrip()
                line.comments.append(comment_in(number, text, comment, where, False))

    def add_key(self, key: KeyLine, number: int, text: str, above: NumberedLines) -> None:
        if above:
            self.add_comments(above, key.anchor if self.fields else TOP)
        self.fields.append(Field(key, number, text))

    def add_body_line(self, number: int, text: str) -> None:
        self.first_body_line = self.first_body_line or number
        tree = self.tree
        if not (self.title or tree.is_stopped or (tree.faults and not self.has_deal)):
            written = WRITTEN_LINES.get(text)
            line = written[1] if written else read_line(text, depth=len(tree.open))
            is_text = line.tokens and not isinstance(line.tokens[0].meaning, Move)
            if tree.main.moves or self.has_deal or not (is_text or has_plain_words(text)):
                tree.add(number, line)
                return
        if not (tree.main.moves or self.has_deal) and len(self.title) <= _MOST_TITLE_LINES:
            self.title.append((number, text))

    def starts_board(self, number: int, text: str, pending: NumberedLines) -> bool:
        """Open a pasted board with this line, unless the line could be something else."""
        from notation.reading.boards.board import STOCK_KEYS, Board
        from notation.reading.boards.grid import TITLE, read_grid_line, read_labels

        last = self.fields[-1] if self.fields and not self.has_divider else None
        key = last if last and last.is_bare_layout and len(last.lines) == 1 else None
        has_long_title = len(self.title) > _MOST_TITLE_LINES
        if self.tree.main.moves or (self.has_deal and not key) or has_long_title:
            return False
        line = read_grid_line(number, text)
        is_row = line.is_cells if key and text[0].isspace() else line.is_mostly_cells
        is_row |= text.strip() == ":" and bool(self.bare_talon)  # an empty first column
        is_row |= bool(key and re.fullmatch("[,;]+", text.strip()))
        is_item = text.lstrip().startswith("-")
        if is_item or not (is_row or read_labels(number, text) or TITLE.fullmatch(text)):
            return False
        board = Board(key.place, key.head.name) if key else Board(line.place)
        if key:
            self.fields.pop().read(self.comments)
        for field in [f for f in self.fields if f.head.name in STOCK_KEYS and f.head.rest]:
            self.fields.remove(field)
            board.add(field.number, field.lines[0])
        self.open_board(board)
        # Rows that start with `##`, a face-down card, have been waiting among the comments.
        rows = list(takewhile(lambda each: read_grid_line(*each).is_cells, reversed(pending)))[::-1]
        self.add_comments(pending[: len(pending) - len(rows)], TOP)
        pending.clear()
        for each in [*rows, (number, text)]:
            self.add_board_line(board, *each)
        return True

    def open_board(self, board: "Board") -> None:
        """The text above a board is kept as comments at the top of the game."""
        self.board, self.first_body_line = board, 0
        self.comments[:] = [comment._replace(anchor=TOP) for comment in self.comments]
        for number, text in self.title:
            self.comments.append(Comment(f" {text.strip(' ,;')}", TOP, False, Place(number)))
        self.title = []

    def add_board_line(self, board: "Board", number: int, text: str) -> None:
        board.add(number, text)
        if comment := re.search(r"\s#(?!#{1,2}(?:[\s,;]|$))", text):
            self.add_comments([(number, text[comment.start() :])], "columns")

    def finish(self) -> Record:
        if self.braces:
            record = self.read_object(self.braces)
        elif self.position_line:
            record = self.read_position_line(self.position_line)
        elif self.has_header:
            record = self.read_fields()
        else:
            raise self.no_header()
        tree, main = self.tree, self.tree.main
        if tree.widest or tree.open or tree.faults:
            self.origin.whole = tree.close(record.variant.rules.columns)
        record.moves, record.comments = main.moves, main.comments
        record.marks, record.variations = main.marks, main.variations
        if len(self.comments) > 1:
            self.comments.sort(key=lambda comment: comment.place or ())
        for fault in tree.faults:
            if fault.place and not main.moves:
                fault.help = _missing_colon(fault.place.text) or fault.help
            fault.at(None, self.origin.file, self.origin.game)
        self.origin.faults = tree.faults
        return record

    def read_position_line(self, place: Place) -> Record:
        self.origin.keys = dict.fromkeys(("columns", "stock-rule"), (place.line, place.text))
        try:
            read = read_position_line(text_at(place))
        except ScorpionError as error:
            raise error.at(place) from None
        self.origin.layout = read[0]
        return Record(*read, origin=self.origin)

    def read_fields(self) -> Record:
        keys = self.origin.keys
        values: dict[str, Node] = {}
        free: dict[str, Node] = {}
        for field in self.fields:  # the version first: a newer format may break any other rule
            if field.head.name == "scorpion":
                check_version(field.read(self.comments))
                values["scorpion"] = Node("", Place(field.number))
        for field in self.fields:
            name = field.head.name
            if name in keys:
                raise _repeated(field.head.key, field.place, keys[name][0])
            keys[name] = field.number, field.lines[0]
            if name not in KEYS:
                if field.head.plain and not self.has_divider:
                    field.refuse_hidden_moves()
                free[field.head.key] = field.read(self.comments)
            elif name != "scorpion":
                values[name] = field.read(self.comments)
        if "legal" in keys and keys.keys() >= _KEYS_OF_A_STATE:
            named = {as_name(key): node for key, node in free.items()}
            return read_state(values | named, self.origin)
        if self.board:
            return self.read_board_either_way(self.board, values, free)
        self.check_free_keys(free, values)
        return read_header(values, free, self.origin)

    def read_board_either_way(
        self, board: "Board", values: dict[str, Node], free: dict[str, Node]
    ) -> Record:
        """An empty `Talon:` or cell counts only where the board cannot be read without it.

        Stored files rely on that: there, one is a free key and the other a gap.
        """
        try:
            return self.read_board(board, values.copy(), free)
        except ScorpionError:
            talon = None if board.key or board.stock or board.labels else self.bare_talon
            if not (talon or board.has_empty_cells):
                raise
        if talon:
            board.add(talon.number, talon.lines[0])
            del free[talon.head.key]
        board.counts_empty_cells = board.has_empty_cells
        return self.read_board(board, values, free)

    def read_board(self, board: "Board", values: dict[str, Node], free: dict[str, Node]) -> Record:
        origin = self.origin
        origin.keys.setdefault("columns", (board.place.line, board.place.text))
        layout, origin.how_read = board.read(values)
        if board.title:
            origin.keys["stock-rule"] = origin.keys["columns"]
        self.check_free_keys(free, {*values, "columns", board.key or "columns"})
        record = read_header(values, free, origin, layout)
        if board.title and board.title[1]:
            note_source(record, {"seed": Node(board.title[1], board.place)})
        return record

    def read_object(self, braces: Braces) -> Record:
        typed = braces.read(self.comments)
        named = {as_name(key): node for key, node in typed.items()}
        if "scorpion" in named:
            check_version(named["scorpion"])
        for key, node in typed.items():
            if as_name(key) in self.origin.keys:
                raise _repeated(key, node.place, braces.number)
            self.origin.keys[as_name(key)] = node.place.line, node.place.text
        if "face-down" in named and "columns" in named:
            return read_state(named, self.origin)
        free = {key: node for key, node in typed.items() if as_name(key) not in KEYS}
        self.check_free_keys(free, named)
        return read_header({key: named[key] for key in KEYS if key in named}, free, self.origin)

    def check_free_keys(self, free: dict[str, Node], present: Collection[str]) -> None:
        for name in map(as_name, free):
            try:
                check_free_key(name, present)
            except ScorpionError as error:
                raise error.at(self.origin.place_of_key(name)) from None

    def no_header(self) -> ScorpionError:
        if place := self.tree.main.place_of(0):
            return bad_file(_("these moves have no deal"), how_to_start(), place)
        place = whole_line(*self.title[0]) if self.title else Place(self.first_body_line)
        advice = sentences(how_to_start(), _("a title or a note starts with #"))
        message = _("this is neither a header nor a comment")
        advice = _missing_colon(place.text) or our_spelling(place.text) or advice
        return bad_file(message, advice, place)


def _missing_colon(text: str) -> str | None:
    words = text.replace("=", " ").split(maxsplit=1)
    if len(words) == 2 and as_name(words[0]) in KEYS:
        return _("did you mean {guess}?", guess=quoted(": ".join(words).strip()))
    return None


def _repeated(key: str, place: Place, first: int) -> ScorpionError:
    message = _("the key {key} is repeated: line {line} has it too", key=quoted(key), line=first)
    return bad_file(message, _("to start another game, put --- between them"), place)
