"""From one game's lines to its Record."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from notation.errors import Place, ScorpionError, bad_deal, bad_file, quoted
from notation.language import _, sentences
from notation.reading.fields import Braces, Field
from notation.reading.games import GameText
from notation.reading.header import (
    check_version,
    how_to_start,
    note_source,
    read_header,
    read_state,
)
from notation.reading.move_tree import MoveTree
from notation.record import Origin, Record, text_at
from notation.syntax.keys import KEYS, check_free_key
from notation.syntax.position_line import read_position_line
from notation.syntax.scalars import Node
from notation.syntax.spelling import as_name
from notation.syntax.tokens import instead_of_pgn, read_line
from notation.variants import Variant

if TYPE_CHECKING:
    from notation.reading.board import Board

_KEYS_OF_A_STATE = {"legal", "moves-made", "columns", "face-down"}


def record_of(game: GameText, file: str | None) -> Record:
    """A game with an unreadable move is still a Record: it stops there, with `origin.fault` set."""
    if game.error:
        raise game.error
    tree = MoveTree()
    origin = Origin(file, game.number, {}, tree.main.spots)
    if game.braces:
        record = _read_object(game, game.braces, origin)
    elif game.position_line:
        record = _read_position_line(game.position_line, origin)
    elif game.fields or game.board:
        record = _read_fields(game, origin)
    else:
        raise _no_header(game)
    tree.add_lines(game.body)
    origin.whole, main = tree.close(record.variant.rules.columns), tree.main
    record.moves, record.marks, record.variations = main.moves, main.marks, main.variations
    record.comments = sorted(game.comments + main.comments, key=lambda each: each.place or ())
    for fault in tree.faults:
        if fault.place and not main.moves:
            fault.help = _missing_colon(fault.place.text) or fault.help
        fault.at(None, file, game.number)
    origin.faults = tree.faults
    return record


def _read_position_line(place: Place, origin: Origin) -> Record:
    origin.keys = dict.fromkeys(("columns", "stock-rule"), (place.line, place.text))
    try:
        read = read_position_line(text_at(place))
    except ScorpionError as error:
        raise error.at(place) from None
    origin.layout = read[0]
    return Record(*read, origin=origin)


def _read_fields(game: GameText, origin: Origin) -> Record:
    keys = origin.keys
    values: dict[str, Node] = {}
    free: dict[str, Node] = {}
    for field in game.fields:  # the version first: a newer format may break any other rule
        if field.head.name == "scorpion":
            check_version(field.read(game.comments))
            values["scorpion"] = Node("", Place(field.number))
    if labelled := [field for field in game.fields if field.head.column is not None]:
        _take_labelled_columns(game, labelled)
    for field in game.fields:
        name = field.head.name
        if name in keys:
            raise _repeated(field.head.key, field.place, keys[name][0])
        keys[name] = field.number, field.lines[0]
        if name not in KEYS:
            if field.head.plain and not game.has_divider:
                field.refuse_hidden_moves()
            free[field.head.key] = field.read(game.comments)
        elif name != "scorpion":
            values[name] = field.read(game.comments)
    if "legal" in keys and keys.keys() >= _KEYS_OF_A_STATE:
        return read_state(values | {as_name(key): node for key, node in free.items()}, origin)
    if game.board:
        return _read_board(game.board, values, free, origin)
    _check_free_keys(free, values, origin)
    return read_header(values, free, origin)


def _take_labelled_columns(game: GameText, labelled: list[Field]) -> None:
    """Keys such as `Column 1` are a board, unless the header has its cards and they are notes."""
    from notation.reading.board import Board, holds_cards

    names = {field.head.name for field in game.fields}
    is_whole = len(labelled) >= Variant.CLASSIC.rules.columns and all(map(holds_cards, labelled))
    if game.board or names & {"columns", "rows"} or ("seed" in names and not is_whole):
        return
    game.fields = [field for field in game.fields if field not in labelled]
    game.open_board(board := Board(labelled[0].place, "columns"))
    labelled.sort(key=lambda field: field.head.column or 0)
    for number, field in enumerate(labelled, min(1, labelled[0].head.column or 0)):
        if field.head.column != number or len(field.lines) > 1:
            advice = _("give each column one line, even an empty one, as in 'Column 3: --'")
            raise bad_deal(
                _("column {column} is expected here", column=number), advice, field.place
            )
        board.add_column(field)
        game.add_comment_beside(field.number, field.lines[0])


def _read_board(
    board: "Board", values: dict[str, Node], free: dict[str, Node], origin: Origin
) -> Record:
    origin.keys.setdefault("columns", (board.place.line, board.place.text))
    layout, origin.how_read = board.read(values)
    if board.title:
        origin.keys["stock-rule"] = origin.keys["columns"]
    _check_free_keys(free, {*values, "columns", board.key or "columns"}, origin)
    record = read_header(values, free, origin, layout)
    board.check_footer(record.layout)
    if board.title and board.title[1]:
        note_source(record, {"seed": Node(board.title[1], board.place)})
    return record


def _read_object(game: GameText, braces: Braces, origin: Origin) -> Record:
    typed = braces.read(game.comments)
    named = {as_name(key): node for key, node in typed.items()}
    if "scorpion" in named:
        check_version(named["scorpion"])
    for key, node in typed.items():
        if as_name(key) in origin.keys:
            raise _repeated(key, node.place, braces.number)
        origin.keys[as_name(key)] = node.place.line, node.place.text
    if "face-down" in named and "columns" in named:
        return read_state(named, origin)
    free = {key: node for key, node in typed.items() if as_name(key) not in KEYS}
    _check_free_keys(free, named, origin)
    return read_header({key: named[key] for key in KEYS if key in named}, free, origin)


def _check_free_keys(free: dict[str, Node], present: Collection[str], origin: Origin) -> None:
    for name in map(as_name, free):
        try:
            check_free_key(name, present)
        except ScorpionError as error:
            raise error.at(origin.place_of_key(name)) from None


def _no_header(game: GameText) -> ScorpionError:
    if (place := game.first_text) is None:
        return bad_file(_("there is no game here"), how_to_start(), Place(1))
    if game.starts_with_moves:
        _move, column, width = read_line(place.text).tokens[0]
        first = place._replace(column=column, width=width)
        return bad_file(_("these moves have no deal"), how_to_start(), first)
    advice = sentences(how_to_start(), _("a title or a note starts with #"))
    advice = _missing_colon(place.text) or instead_of_pgn(place.text) or advice
    return bad_file(_("this is neither a header nor a comment"), advice, place)


def _missing_colon(text: str) -> str | None:
    words = text.replace("=", " ").split(maxsplit=1)
    if len(words) == 2 and as_name(words[0]) in KEYS:
        return _("did you mean {guess}?", guess=quoted(": ".join(words).strip()))
    return None


def _repeated(key: str, place: Place, first: int) -> ScorpionError:
    message = _("the key {key} is repeated: line {line} has it too", key=quoted(key), line=first)
    return bad_file(message, _("to start another game, put --- between them"), place)
