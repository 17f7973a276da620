"""One game while its lines are still coming."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from notation.errors import Place, ScorpionError, quoted
from notation.language import _, sentences
from notation.reading.braces import Braces, is_state, note_source, state_values
from notation.reading.fields import Field
from notation.reading.header import check_version, how_to_start, read_header
from notation.reading.move_tree import MoveTree
from notation.reading.nodes import Node, comment_place
from notation.record import TOP, Comment, Origin, Record
from notation.syntax.keys import KEYS, KeyLine, check_free_key
from notation.syntax.position_line import read_position_line
from notation.syntax.spelling import as_name
from notation.syntax.tokens import WRITTEN_LINES, read_line

if TYPE_CHECKING:
    from notation.reading.pasted import Board

Loose = list[tuple[int, str]]  # comments and blank lines, with their numbers
_DEAL_KEYS = {"seed", "columns", "rows"}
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
        self.has_body = False  # whether a line of moves has come, readable or not
        self.has_version = False
        self.size = 0
        self.first_line = 0  # of the moves
        self.strays: Loose = []  # the first lines that were no moves: perhaps a board's title

    @property
    def has_header(self) -> bool:
        return bool(self.fields or self.braces or self.board or self.position_line)

    @property
    def has_deal(self) -> bool:
        is_given = self.braces or self.board or self.position_line
        return bool(is_given) or any(field.head.name in _DEAL_KEYS for field in self.fields)

    def add_comments(self, lines: Loose, anchor: str | None = None) -> None:
        """With no anchor, they stand after the moves so far."""
        line = self.tree.line
        for number, text in lines:
            if "#" in text:
                comment = text.split("#", 1)[1].rstrip()
                place = comment_place(number, text, comment)
                where = len(line.moves) if anchor is None else anchor
                line.comments.append(Comment(comment, where, False, place))

    def add_key(self, key: KeyLine, number: int, text: str, above: Loose) -> None:
        if above:
            anchor = "columns" if key.name == "rows" else key.name
            self.add_comments(above, anchor if self.fields else TOP)
        self.fields.append(Field(key, number, text))

    def add_moves(self, number: int, text: str) -> None:
        self.has_body = True
        self.first_line = self.first_line or number
        tree = self.tree
        if not (tree.fault or tree.open or tree.main.moves) and (first := WRITTEN_LINES.get(text)):
            tree.main.moves.append(first[0])
            tree.main.spots.append((number, *first[1:]))
        elif not tree.fault:
            tree.add(number, read_line(text, depth=len(tree.open)))
        if tree.fault and not tree.main.moves and len(self.strays) < 4:
            self.strays.append((number, text))

    def open_board(self, board: "Board") -> None:
        """What was taken for bad moves above it is its title, and is kept as a comment."""
        self.board, self.has_body, self.tree.fault = board, False, None
        self.comments[:] = [comment._replace(anchor=TOP) for comment in self.comments]
        for number, text in self.strays:
            self.comments.append(Comment(f" {text.strip(' ,;')}", TOP, False, Place(number)))
        self.strays = []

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
        if tree.widest or tree.open:
            tree.close(record.variant.rules.columns)
        record.moves, record.comments = main.moves, main.comments
        record.marks, record.variations = main.marks, main.variations
        if len(self.comments) > 1:
            self.comments.sort(key=lambda comment: comment.place or ())
        if tree.fault:
            tree.fault.help = self.missing_colon() or tree.fault.help
            self.origin.fault = tree.fault.at(None, self.origin.file, self.origin.game)
        return record

    def read_position_line(self, place: Place) -> Record:
        self.origin.keys = dict.fromkeys(("columns", "stock-rule"), (place.line, place.text))
        try:
            read = read_position_line(place.text[place.column - 1 :][: place.width])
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
                if not self.has_divider:
                    field.refuse_hidden_moves()
                free[field.head.key] = field.read(self.comments)
            elif name != "scorpion":
                values[name] = field.read(self.comments)
        if "legal" in keys and keys.keys() >= _KEYS_OF_A_STATE:
            return self.read_state(values | {as_name(key): node for key, node in free.items()})
        if self.board:
            return self.read_board(self.board, values, free)
        return self.read_values(values, free)

    def read_board(self, board: "Board", values: dict[str, Node], free: dict[str, Node]) -> Record:
        origin = self.origin
        origin.keys.setdefault("columns", (board.place.line, board.place.text))
        origin.how_read = board.read(values)
        if board.title:
            origin.keys["stock-rule"] = origin.keys["columns"]
        present = {*values, board.key or "columns"}
        record = self.read_values(values, free, present)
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
        if is_state(named):
            return self.read_state(named)
        free = {key: node for key, node in typed.items() if as_name(key) not in KEYS}
        return self.read_values({key: named[key] for key in KEYS if key in named}, free)

    def read_state(self, named: dict[str, Node]) -> Record:
        record = read_header(state_values(named), {}, self.origin)
        note_source(record, named)
        return record

    def read_values(
        self, values: dict[str, Node], free: dict[str, Node], present: Collection[str] = ()
    ) -> Record:
        for key in free:
            try:
                check_free_key(as_name(key), present or values)
            except ScorpionError as error:
                raise error.at(self.origin.place_of_key(as_name(key))) from None
        return read_header(values, free, self.origin)

    def missing_colon(self) -> str | None:
        words = self.strays[0][1].replace("=", " ").split(maxsplit=1) if self.strays else []
        if len(words) == 2 and as_name(words[0]) in KEYS:
            return _("did you mean {guess}?", guess=quoted(": ".join(words).strip()))
        return None

    def no_header(self) -> ScorpionError:
        fault = self.tree.fault
        if place := self.tree.main.place_of(0):
            return ScorpionError("bad-file", _("these moves have no deal"), how_to_start(), place)
        advice = sentences(how_to_start(), _("a title or a note starts with #"))
        message = _("this is neither a header nor a comment")
        place = fault.place if fault else Place(self.first_line)
        return ScorpionError("bad-file", message, self.missing_colon() or advice, place)


def _repeated(key: str, place: Place, first: int) -> ScorpionError:
    message = _("the key {key} is repeated: line {line} has it too", key=quoted(key), line=first)
    advice = _("to start another game, put --- between them")
    return ScorpionError("bad-file", message, advice, place)
