"""A file's lines cut into games, and each game's into its start and its moves.

The functions here follow the grammar in docs/notation.md. None says what a value or a move means.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from notation.errors import Place, ScorpionError
from notation.moves import Move
from notation.reading.fields import Braces, Field
from notation.reading.lines import Kind, Lines, NumberedLines
from notation.record import TOP, Comment, comment_in, whole_line
from notation.syntax.keys import DEAL_KEYS, KEYS, STOCK_KEYS, KeyLine, split_comment
from notation.syntax.position_line import LINE
from notation.syntax.tokens import has_plain_words, read_line

if TYPE_CHECKING:
    from notation.reading.board import Board

_MOST_TITLE_LINES = 3
_OUR_WORDS = (*KEYS, *STOCK_KEYS, "player", "date")


class GameText:
    """One game's lines. It starts with fields, an object, a position line, or a board."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.fields: list[Field] = []
        self.braces: Braces | None = None
        self.position_line: Place | None = None
        self.board: Board | None = None
        self.comments: list[Comment] = []  # those of the start
        self.body: NumberedLines = []  # the moves, with the comments among them
        self.texts = 0  # how many lines of the body were neither comments nor written moves
        self.has_deal = self.has_version = self.has_divider = False
        self.error: ScorpionError | None = None  # why the rest of its lines were passed over

    def add_comments(self, lines: NumberedLines, anchor: str) -> None:
        for number, text in lines:
            if "#" in text:
                comment = text.split("#", 1)[1].rstrip()
                self.comments.append(comment_in(number, text, comment, anchor, False))

    def open_board(self, board: "Board") -> None:
        """A stock or a heading among the fields so far is the board's."""
        self.board, self.has_deal = board, True
        for field in [each for each in self.fields if each.is_part_of_a_board]:
            self.fields.remove(field)
            self.add_board_line(board, field.number, field.lines[0])

    def add_board_line(self, board: "Board", number: int, text: str) -> None:
        board.add(number, text)
        self.add_comment_beside(number, text)

    def add_comment_beside(self, number: int, text: str) -> None:
        """Of a board's line, where `##` and `###` are cards."""
        if comment := re.search(r"\s#(?!#{1,2}(?:[\s,;]|$))", text):
            self.add_comments([(number, text[comment.start() :])], "columns")

    @property
    def first_text(self) -> Place | None:
        """The first line of the body that is no comment."""
        texts = (line for line in self.body if line[1].strip()[:1] not in ("", "#"))
        return next((whole_line(*line) for line in texts), None)

    @property
    def starts_with_moves(self) -> bool:
        """Whether the first text reads as moves, and so is no title of a board."""
        text = place.text if (place := self.first_text) else ""
        first = [token.meaning for token in read_line(text).tokens[:1]]
        return bool(first) and isinstance(first[0], Move) and not has_plain_words(text)


def cut_games(batches: Iterable[list[str]]) -> Iterator[GameText]:
    lines, game = Lines(batches), GameText(0)
    while not lines.is_at_the_end:
        before, game, lines.game_size = game, GameText(game.number + 1), 0
        try:
            if before.error:
                in_header = bool(before.fields) and not (before.has_divider or before.texts)
                lines.skip_game(in_header, before.has_version)
            if before.error and lines.is_at_the_end:
                return
            _take_start(lines, game)
            _take_body(lines, game)
        except ScorpionError as error:
            game.error = error
        yield game  # an error too goes at once, since on a pipe the game's lines may never end


def _take_start(lines: Lines, game: GameText) -> None:
    while lines.kind is Kind.DIVIDER:
        _pass_divider(lines)
    if lines.kind in (Kind.OBJECT, Kind.POSITION):
        game.add_comments(lines.take_above(), TOP)
        game.has_deal = True
        (_take_object if lines.kind is Kind.OBJECT else _take_position_line)(lines, game)
        return
    while lines.key and not (game.has_version and lines.key.name == "scorpion"):
        field = _take_field(lines, game, lines.key)
        if field.is_bare_layout and _starts_board(lines, game, field):
            game.fields.pop().read(game.comments)
            _take_board(lines, game, field)


def _take_object(lines: Lines, game: GameText) -> None:
    game.braces = braces = Braces(lines.number)
    braces.add(lines.text.replace("---", "   ", lines.text.startswith("-")))
    lines.advance()
    while braces.brackets.depth > 0:
        for _number, text in lines.take_above():
            braces.add(text)
        if lines.is_at_the_end or not braces.goes_on(lines.text):
            return
        braces.add(lines.text)
        lines.advance()


def _take_position_line(lines: Lines, game: GameText) -> None:
    number, text, match = lines.number, lines.text, LINE.match(lines.text)
    assert match
    game.position_line = Place(number, match.start(1) + 1, len(match[1]), text)
    if text[match.end() :].strip():
        game.body.append((number, " " * match.end() + text[match.end() :]))
        game.texts += 1
    lines.advance()


def _take_field(lines: Lines, game: GameText, key: KeyLine) -> Field:
    if lines.above:
        game.add_comments(lines.take_above(), key.anchor if game.fields else TOP)
    game.fields.append(field := Field(key, lines.number, lines.text))
    game.has_deal |= key.name in DEAL_KEYS
    game.has_version |= key.name == "scorpion"
    lines.advance()
    while not lines.is_at_the_end and field.goes_on(lines.text, lines.key):
        if field.may_head_a_board and _starts_board(lines, game, field):
            break
        for _number, text in (*lines.take_above(), (lines.number, lines.text)):
            field.add(text)
        lines.advance()
    if lines.above:
        for text in field.own_lines([text for _number, text in lines.above]):
            field.add(text)
            del lines.above[0]
    return field


def _take_body(lines: Lines, game: GameText) -> None:
    while not lines.is_at_the_end:
        if lines.kind is Kind.DIVIDER:
            is_over = game.texts and not _may_get_a_board(game)
            game.has_divider = True
            while lines.kind is Kind.DIVIDER:
                game.body += lines.take_above()
                lines.above += [(lines.number, "")] if is_over else []  # all after is the next's
                _pass_divider(lines)
            if is_over:
                break
        elif not (lines.kind is Kind.TEXT or _only_looks_like_a_key(lines, game)):
            break
        elif _may_get_a_board(game) and _starts_board(lines, game):
            _take_board(lines, game)
        elif game.has_deal and _is_title_of_a_board(lines.text):
            break
        else:
            game.body += (*lines.take_above(), (lines.number, lines.text))
            game.body += lines.take_written_moves() if game.has_deal else ()
            game.texts += 1
            lines.advance()
    _take_closing_comments(lines, game)


def _take_closing_comments(lines: Lines, game: GameText) -> None:
    """Comments after the last blank line head the next game; the others close this one."""
    above = lines.take_above()
    while above and not above[-1][1].strip():
        above.pop()
    blanks = [index for index, (_number, text) in enumerate(above) if not text.strip()]
    cut = blanks[-1] if blanks and not lines.is_at_the_end else len(above)
    game.body += above[:cut]
    lines.above = above[cut:]


def _pass_divider(lines: Lines) -> None:
    if "#" in lines.text and split_comment(lines.text)[1] is not None:
        at = lines.text.index("#")
        lines.above.append((lines.number, " " * at + lines.text[at:]))
    lines.advance()


def _only_looks_like_a_key(lines: Lines, game: GameText) -> bool:
    """Another program's move, such as `C4:2D->C7`, must not start another game."""
    key = lines.key
    if not (key and key.rest and game.has_deal) or key.name in _OUR_WORDS:
        return False
    return not lines.text.removesuffix(key.rest)[-1].isspace()


def _may_get_a_board(game: GameText) -> bool:
    return not (game.has_deal or game.texts > _MOST_TITLE_LINES or game.starts_with_moves)


def _is_title_of_a_board(text: str) -> bool:
    if "," not in text or not text.rstrip().endswith(")"):
        return False
    from notation.reading.grid import TITLE  # few files hold a board, so few load its reader

    return bool(TITLE.fullmatch(text))


def _starts_board(lines: Lines, game: GameText, under: Field | None = None) -> bool:
    is_keyed = bool(under and under.is_bare_layout)
    if lines.kind is not Kind.TEXT or game.board or (game.has_deal and not is_keyed):
        return False
    from notation.reading.board import starts_board

    return starts_board(lines.text, is_keyed, any(f.head.name == "talon" for f in game.fields))


def _take_board(lines: Lines, game: GameText, key: Field | None = None) -> None:
    """The text above a board is kept as comments at the top of the game."""
    from notation.reading.board import Board, is_row_of_backs

    board = Board(key.place, key.head.name) if key else Board(whole_line(lines.number, lines.text))
    game.comments = [comment._replace(anchor=TOP) for comment in game.comments]
    for number, text in game.body:
        if text.lstrip().startswith("#"):
            game.add_comments([(number, text)], TOP)
        elif text.strip(" \t,;"):
            game.comments.append(Comment(f" {text.strip(' ,;')}", TOP, False, Place(number)))
    game.body, game.texts = [], 0
    game.open_board(board)
    # A row that starts with `##`, a face-down card, has been taken for a comment.
    backs = len([*takewhile(is_row_of_backs, (text for _number, text in reversed(lines.above)))])
    game.add_comments(lines.above[: len(lines.above) - backs], TOP)
    del lines.above[: len(lines.above) - backs]
    comments: NumberedLines = []
    goes_on = True
    while goes_on:
        for line in (*lines.take_above(), (lines.number, lines.text)):
            game.add_board_line(board, *line)
        lines.advance()
        comments += (line for line in lines.above if not is_row_of_backs(line[1]))
        lines.above = [line for line in lines.above if is_row_of_backs(line[1])]
        goes_on = not lines.is_at_the_end and board.goes_on(lines.text, lines.key)
    for line in lines.take_above():
        game.add_board_line(board, *line)
    lines.above = comments
