"""Cutting a file's lines into games, and each game's lines into its start and its body.

    seed: 42     The start says where the cards lie. It is a header of fields, as here, an object
    ---          between braces, a position on one line, or a pasted board.
    2d-7         The body is the moves, with the comments among them.
    seed: 43     A key after the body starts the next game.

The functions here follow the grammar in docs/notation.md. None says what a value or a move means.
Few files hold an object or a board, so the modules for those are imported only when one is met.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from notation.exceptions import ScorpionError
from notation.moves import Move
from notation.places import Place, whole_line
from notation.reading.fields import Field
from notation.reading.lines import Kind, Lines, NumberedLines
from notation.record import TOP, Comment, comment_in
from notation.syntax.keys import DEAL_KEYS, KEYS, STOCK_KEYS, KeyLine, split_comment
from notation.syntax.position_line import POSITION_LINE
from notation.syntax.tokenizer import has_plain_words, read_line

if TYPE_CHECKING:
    from notation.reading.board import Board
    from notation.reading.braces import Braces

# Up to this many lines of any text may stand above a pasted board, as its title.
_MOST_TITLE_LINES = 3
# These are keys even among the moves, and even with no space after their colon.
_KNOWN_KEYS = (*KEYS, *STOCK_KEYS, "player", "date")


class GameText:
    """The lines of one game, sorted into its parts. `number` counts the games of a file from 1."""

    def __init__(self, number: int) -> None:
        self.number = number
        # A game starts with fields or a board or both, with an object, or with a position line.
        self.fields: list[Field] = []
        self.board: Board | None = None
        self.braces: Braces | None = None
        self.position_line: Place | None = None
        # These are the comments of the start. Those of the body stay among its lines.
        self.comments: list[Comment] = []
        self.body: NumberedLines = []
        # This counts the body's lines, except comments and those from `take_written_moves`.
        self.text_lines = 0
        # These say whether the game has its cards or a seed, the key `scorpion`, and a `---`.
        self.has_deal = False
        self.has_version = False
        self.has_divider = False
        # After an error the rest of the game's lines are passed over.
        self.error: ScorpionError | None = None

    def add_comments(self, lines: NumberedLines, anchor: str) -> None:
        """Keep the comment of each line that has one."""
        for number, text in lines:
            if "#" in text:
                comment = text.split("#", 1)[1].rstrip()
                self.comments.append(comment_in(number, text, comment, anchor, inline=False))

    def open_board(self, board: "Board") -> None:
        """Give the game its board, which takes a stock or a heading from the fields so far."""
        self.board = board
        self.has_deal = True
        for field in [each for each in self.fields if each.is_part_of_a_board]:
            self.fields.remove(field)
            self.add_board_lines(board, [(field.number, field.lines[0])])

    def add_board_lines(self, board: "Board", lines: NumberedLines) -> None:
        for number, text in lines:
            board.add(number, text)
            self.add_comment_beside_cards(number, text)

    def add_comment_beside_cards(self, number: int, text: str) -> None:
        """Keep the comment of a board's line, in which `##` and `###` are face-down cards."""
        comment = re.search(r"\s#(?!#{1,2}(?:[\s,;]|$))", text)
        if comment:
            self.add_comments([(number, text[comment.start() :])], "columns")

    @property
    def first_text(self) -> Place | None:
        """The first line of the body that is neither blank nor a comment."""
        for number, text in self.body:
            if text.strip()[:1] not in ("", "#"):
                return whole_line(number, text)
        return None

    @property
    def starts_with_moves(self) -> bool:
        """Whether the first text reads as moves, and so is no title of a board."""
        place = self.first_text
        if place is None or has_plain_words(place.text):
            return False
        tokens = read_line(place.text).tokens
        return bool(tokens) and isinstance(tokens[0].meaning, Move)


def cut_games(batches: Iterable[list[str]]) -> Iterator[GameText]:
    """Give each game as soon as its last line has come."""
    lines = Lines(batches)
    previous = GameText(0)
    while not lines.is_at_the_end:
        game = GameText(previous.number + 1)
        lines.start_game()
        try:
            # A bad game is given at once and its other lines are skipped only now, since on a
            # pipe they may never end.
            if previous.error:
                _skip_rest_of(lines, previous)
                if lines.is_at_the_end:
                    return
            _take_start(lines, game)
            _take_body(lines, game)
        except ScorpionError as error:
            game.error = error
        yield game
        previous = game


def _skip_rest_of(lines: Lines, game: GameText) -> None:
    in_header = bool(game.fields) and not (game.has_divider or game.text_lines)
    lines.skip_game(in_header, game.has_version)


def _take_start(lines: Lines, game: GameText) -> None:
    while lines.kind is Kind.DIVIDER:
        _pass_divider(lines)
    if lines.kind is Kind.OBJECT:
        _take_object(lines, game)
    elif lines.kind is Kind.POSITION:
        _take_position_line(lines, game)
    else:
        _take_fields(lines, game)


def _take_object(lines: Lines, game: GameText) -> None:
    from notation.reading.braces import Braces

    game.add_comments(lines.take_above(), TOP)
    game.has_deal = True
    braces = Braces(lines.number)
    game.braces = braces
    # YAML may put `---` before the brace. Spaces in its place keep the columns right.
    braces.add(lines.text.removeprefix("---").rjust(len(lines.text)))
    lines.advance()
    while braces.is_open:
        for _number, text in lines.take_above():
            braces.add(text)
        if lines.is_at_the_end or not braces.goes_on(lines.text):
            return
        braces.add(lines.text)
        lines.advance()


def _take_position_line(lines: Lines, game: GameText) -> None:
    game.add_comments(lines.take_above(), TOP)
    game.has_deal = True
    match = POSITION_LINE.match(lines.text)
    assert match
    game.position_line = Place(lines.number, match.start(1) + 1, len(match[1]), lines.text)
    # Moves or a comment may follow on the same line.
    rest = lines.text[match.end() :]
    if rest.strip():
        game.body.append((lines.number, rest.rjust(len(lines.text))))
        game.text_lines += 1
    lines.advance()


def _take_fields(lines: Lines, game: GameText) -> None:
    # A second key `scorpion` starts the next game.
    while lines.key and not (game.has_version and lines.key.name == "scorpion"):
        field = _take_field(lines, game, lines.key)
        if field.is_bare_layout and _starts_board(lines, game, under=field):
            # The board takes the place of this field, which is read only for its comment.
            game.fields.pop().read(game.comments)
            _take_board(lines, game, under=field)


def _take_field(lines: Lines, game: GameText, key: KeyLine) -> Field:
    if lines.above:
        game.add_comments(lines.take_above(), key.anchor if game.fields else TOP)
    field = Field(key, lines.number, lines.text)
    game.fields.append(field)
    if key.name in DEAL_KEYS:
        game.has_deal = True
    elif key.name == "scorpion":
        game.has_version = True
    lines.advance()
    while not lines.is_at_the_end and field.goes_on(lines.text, lines.key):
        if field.may_head_a_board and _starts_board(lines, game, under=field):
            break
        for _number, text in lines.take_above():
            field.add(text)
        field.add(lines.text)
        lines.advance()
    if lines.above:
        own_lines = field.own_lines([text for _number, text in lines.above])
        del lines.above[: len(own_lines)]
        for text in own_lines:
            field.add(text)
    return field


def _take_body(lines: Lines, game: GameText) -> None:
    while not lines.is_at_the_end:
        if lines.kind is Kind.DIVIDER:
            ends_the_game = bool(game.text_lines) and not _may_get_a_board(game)
            _take_dividers(lines, game, ends_the_game)
            if ends_the_game:
                break
        elif not (lines.kind is Kind.TEXT or _only_looks_like_a_key(lines, game)):
            break
        elif _may_get_a_board(game) and _starts_board(lines, game):
            _take_board(lines, game)
        elif game.has_deal and _is_title_of_a_board(lines.text):
            break
        else:
            _take_text(lines, game)
    _take_closing_comments(lines, game)


def _take_dividers(lines: Lines, game: GameText, ends_the_game: bool) -> None:
    game.has_divider = True
    while lines.kind is Kind.DIVIDER:
        game.body += lines.take_above()
        if ends_the_game:
            # The divider counts as a blank line, so the comments after it go to the next game.
            lines.above.append((lines.number, ""))
        _pass_divider(lines)


def _pass_divider(lines: Lines) -> None:
    """Leave a divider. A comment beside it is kept as if it had the line to itself."""
    if "#" in lines.text:
        _divider, comment = split_comment(lines.text)
        if comment is not None:
            at = lines.text.index("#")
            lines.above.append((lines.number, " " * at + lines.text[at:]))
    lines.advance()


def _take_text(lines: Lines, game: GameText) -> None:
    game.body += lines.take_above()
    game.body.append((lines.number, lines.text))
    game.text_lines += 1
    if game.has_deal:
        game.body += lines.take_written_moves()
    lines.advance()


def _take_closing_comments(lines: Lines, game: GameText) -> None:
    """Add the last comments to this game, but leave those after a blank line for the next game."""
    above = lines.take_above()
    while above and not above[-1][1].strip():
        above.pop()
    blanks = [index for index, (_number, text) in enumerate(above) if not text.strip()]
    cut = blanks[-1] if blanks and not lines.is_at_the_end else len(above)
    game.body += above[:cut]
    lines.above = above[cut:]


def _only_looks_like_a_key(lines: Lines, game: GameText) -> bool:
    """Whether the line is no key, but text such as another program's move `C4:2D->C7`."""
    key = lines.key
    if not (key and key.rest and game.has_deal) or key.name in _KNOWN_KEYS:
        return False
    has_space_after_colon = lines.text.removesuffix(key.rest)[-1].isspace()
    return not has_space_after_colon


def _may_get_a_board(game: GameText) -> bool:
    """Whether the game has no cards yet, and its text so far could be the title of a board."""
    return not (game.has_deal or game.text_lines > _MOST_TITLE_LINES or game.starts_with_moves)


def _is_title_of_a_board(text: str) -> bool:
    """Whether a line is one such as `Deal 42 (classic, stock when-stuck)`."""
    if "," not in text or not text.rstrip().endswith(")"):
        return False
    from notation.reading.grid import TITLE

    return bool(TITLE.fullmatch(text))


def _starts_board(lines: Lines, game: GameText, under: Field | None = None) -> bool:
    """Whether the current line opens a board. `under` is the field right above it, if any."""
    is_under_a_key = under is not None and under.is_bare_layout
    if lines.kind is not Kind.TEXT or game.board or (game.has_deal and not is_under_a_key):
        return False
    from notation.reading.board import starts_board

    has_talon = any(field.key_line.name == "talon" for field in game.fields)
    return starts_board(lines.text, is_under_a_key, has_talon)


def _take_board(lines: Lines, game: GameText, under: Field | None = None) -> None:
    """Take a board, which may stand `under` the key `rows` or `columns`.

    A row that starts with `##`, a face-down card, has been taken for a comment. So the rows are
    picked out from among the comments here.
    """
    from notation.reading.board import Board, is_row_of_backs

    if under:
        board = Board(under.place, under.key_line.name)
    else:
        board = Board(whole_line(lines.number, lines.text))
    _keep_title_as_comments(game)
    game.open_board(board)
    above = lines.take_above()
    first_row = len(above)
    while first_row and is_row_of_backs(above[first_row - 1][1]):
        first_row -= 1
    game.add_comments(above[:first_row], TOP)
    game.add_board_lines(board, above[first_row:])
    comments: NumberedLines = []
    goes_on = True
    while goes_on:
        game.add_board_lines(board, [(lines.number, lines.text)])
        lines.advance()
        goes_on = not lines.is_at_the_end and board.goes_on(lines.text, lines.key)
        for number, text in lines.take_above():
            if is_row_of_backs(text):
                game.add_board_lines(board, [(number, text)])
            else:
                comments.append((number, text))
    lines.above = comments


def _keep_title_as_comments(game: GameText) -> None:
    """Turn all the text above a board into comments at the top of the game."""
    game.comments = [comment._replace(anchor=TOP) for comment in game.comments]
    for number, text in game.body:
        if text.lstrip().startswith("#"):
            game.add_comments([(number, text)], TOP)
        elif text.strip(" \t,;"):
            game.comments.append(Comment(f" {text.strip(' ,;')}", TOP, place=Place(number)))
    game.body = []
    game.text_lines = 0
