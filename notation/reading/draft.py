"""One game while its lines are still coming."""

from notation.errors import Place, ScorpionError, quoted
from notation.language import _, sentences
from notation.limits import MAX_MOVES, many_moves
from notation.moves import Move, check_columns
from notation.reading.braces import Braces, is_state, note_source, state_values
from notation.reading.fields import Field
from notation.reading.header import check_version, read_header
from notation.reading.nodes import Node, comment_place
from notation.record import TOP, Comment, Origin, Record, whole_line
from notation.syntax.keys import KEYS, KeyLine, check_free_key
from notation.syntax.spelling import as_name
from notation.syntax.tokens import Line


def how_to_start() -> str:
    return _("a game starts with a header, such as 'seed: 42'")


class Draft:
    def __init__(self, file: str | None, game: int) -> None:
        self.origin = Origin(file, game, {}, [])
        self.fields: list[Field] = []
        self.braces: Braces | None = None
        self.moves: list[Move] = []
        self.comments: list[Comment] = []
        self.has_divider = False
        self.has_body = False  # whether a line of moves has come, readable or not
        self.has_version = False
        self.size = 0
        self.widest = 0  # the highest column that a move names, of those that `add_moves` has taken
        self.key_advice: str | None = None  # for a line that is a key without its colon

    @property
    def has_header(self) -> bool:
        return bool(self.fields or self.braces)

    def add_comments(self, lines: list[tuple[int, str]], anchor: str | int) -> None:
        for number, text in lines:
            if "#" in text:
                comment = text.split("#", 1)[1].rstrip()
                place = comment_place(number, text, comment)
                self.comments.append(Comment(comment, anchor, False, place))

    def add_key(self, key: KeyLine, number: int, text: str, above: list[tuple[int, str]]) -> None:
        if above:
            anchor = "columns" if key.name == "rows" else key.name
            self.add_comments(above, anchor if self.fields else TOP)
        self.fields.append(Field(key, number, text))

    def add_moves(self, number: int, line: Line) -> None:
        self.has_body = True
        origin = self.origin
        if origin.fault:
            return
        for token in line.tokens:
            if not isinstance(token.meaning, Move):
                origin.fault = self.unreadable(token.meaning, line.place(number, token))
                return
            self.moves.append(token.meaning)
            self.widest = max(self.widest, token.meaning.column or 0, token.meaning.source or 0)
            origin.moves.append((number, line, token))
        if len(self.moves) > MAX_MOVES:
            raise many_moves(whole_line(number, line.text))
        if line.comment is not None:
            place = comment_place(number, line.text, line.comment)
            beside = bool(line.tokens)
            self.comments.append(Comment(line.comment, len(self.moves) - beside, beside, place))

    def unreadable(self, error: object, place: Place) -> ScorpionError:
        assert isinstance(error, ScorpionError)
        words = place.text.replace("=", " ").split(maxsplit=1)
        if len(words) == 2 and as_name(words[0]) in KEYS and not self.moves:
            guess = quoted(": ".join(words).strip())
            error.help = self.key_advice = _("did you mean {guess}?", guess=guess)
        return error.at(place)

    def finish(self) -> Record:
        if self.braces:
            record = self.read_object(self.braces)
        elif self.fields:
            record = self.read_fields()
        else:
            raise self.no_header()
        record.moves, record.comments = self.moves, self.comments
        if self.widest > record.variant.rules.columns:
            self.stop_at_a_missing_column(record)
        if len(self.comments) > 1:
            self.comments.sort(key=lambda comment: comment.place or ())
        if self.origin.fault:
            self.origin.fault.at(None, self.origin.file, self.origin.game)
        return record

    def stop_at_a_missing_column(self, record: Record) -> None:
        for index, move in enumerate(self.moves):
            try:
                check_columns(move, record.variant.rules.columns)
            except ScorpionError as error:
                self.origin.fault = error.at(record.place_of(index))
                del self.moves[index:], self.origin.moves[index:]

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
        return self.read_values(values, free)

    def read_object(self, braces: Braces) -> Record:
        typed = braces.read(self.comments)
        named = {as_name(key): node for key, node in typed.items()}
        if "scorpion" in named:
            check_version(named["scorpion"])
        for key, node in typed.items():
            if as_name(key) in self.origin.keys:
                raise _repeated(key, node.place, braces.number)
            self.origin.keys[as_name(key)] = node.place.line, node.place.text
        if not is_state(named):
            free = {key: node for key, node in typed.items() if as_name(key) not in KEYS}
            return self.read_values({key: named[key] for key in KEYS if key in named}, free)
        record = read_header(state_values(named), {}, self.origin)
        note_source(record, named)
        return record

    def read_values(self, values: dict[str, Node], free: dict[str, Node]) -> Record:
        for key in free:
            try:
                check_free_key(as_name(key), values)
            except ScorpionError as error:
                raise error.at(self.origin.place_of_key(as_name(key))) from None
        return read_header(values, free, self.origin)

    def no_header(self) -> ScorpionError:
        fault = self.origin.fault
        if self.origin.moves:
            number, line, token = self.origin.moves[0]
            place = line.place(number, token)
            return ScorpionError("bad-file", _("these moves have no deal"), how_to_start(), place)
        advice = self.key_advice or sentences(how_to_start(), _("a title or a note starts with #"))
        message = _("this is neither a header nor a comment")
        return ScorpionError("bad-file", message, advice, fault.place if fault else None)


def _repeated(key: str, place: Place, first: int) -> ScorpionError:
    message = _("the key {key} is repeated: line {line} has it too", key=quoted(key), line=first)
    advice = _("to start another game, put --- between them")
    return ScorpionError("bad-file", message, advice, place)
