"""From one game's lines, as the module `games` has sorted them, to its record.

A game starts with `key: value` fields, a pasted board, an object in braces, or a position on one
line. Each has its function here, and the module `header` says what the keys mean. A free key is one
that the format does not define, such as `player`. The body, which is the moves, goes to the module
`move_tree`.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING

from notation.exceptions import ScorpionError, bad_deal, bad_file
from notation.free_keys import by_name
from notation.language import _, quoted, sentences
from notation.places import Place, text_at
from notation.reading.fields import Field
from notation.reading.games import GameText
from notation.reading.header import (
    check_version,
    how_to_start,
    note_source,
    read_header,
    read_state,
)
from notation.reading.move_tree import MoveTree
from notation.record import Origin, Record
from notation.syntax.keys import KEYS, check_free_key
from notation.syntax.names import as_name
from notation.syntax.position_line import read_position_line
from notation.syntax.scalars import Node
from notation.syntax.tokenizer import read_line
from notation.variants import Variant

if TYPE_CHECKING:
    from notation.reading.board import Board
    from notation.reading.braces import Braces

# Fields with all these keys are no header, but a position that `--json` printed, turned into YAML.
_KEYS_OF_A_STATE = {"legal", "moves-made", "columns", "face-down"}


def record_of(game: GameText, file: str | None) -> Record:
    """Read a game. One with an unreadable move stops there, and has `origin.fault` set."""
    if game.error:
        raise game.error
    origin = Origin(file, game.number)
    if game.braces:
        record = _read_object(game, game.braces, origin)
    elif game.position_line:
        record = _read_position_line(game.position_line, origin)
    elif game.fields or game.board:
        record = _read_fields(game, origin)
    else:
        raise _no_header(game)
    _read_body(game, record)
    return record


def _read_body(game: GameText, record: Record) -> None:
    """Give a record its moves, with all that goes with them."""
    origin = record.origin
    tree = MoveTree()
    tree.add_lines(game.body)
    origin.whole = tree.close(record.variant.rules.columns)
    main = tree.main
    record.moves = main.moves
    record.marks = main.marks
    record.variations = main.variations
    record.comments = sorted(game.comments + main.comments, key=lambda each: each.place or ())
    origin.moves = main.spots
    origin.faults = tree.faults
    for fault in tree.faults:
        # Before the first move, a line such as `variant easy` was likely meant for the header.
        if fault.place and not main.moves:
            fault.help = _advice_on_colon(fault.place.text) or fault.help
        fault.at(None, origin.file, origin.game)


def _read_position_line(place: Place, origin: Origin) -> Record:
    origin.keys["columns"] = (place.line, place.text)
    origin.keys["stock-rule"] = (place.line, place.text)
    try:
        layout, variant, stock_rule = read_position_line(text_at(place))
    except ScorpionError as error:
        raise error.at(place) from None
    origin.layout = layout
    return Record(layout, variant, stock_rule, origin=origin)


def _read_fields(game: GameText, origin: Origin) -> Record:
    values: dict[str, Node] = {}
    free: dict[str, Node] = {}
    # The version comes first, since a newer format may break any other rule.
    for field in game.fields:
        if field.key_line.name == "scorpion":
            values["scorpion"] = field.read(game.comments)
            check_version(values["scorpion"])
    labelled = [field for field in game.fields if field.key_line.column is not None]
    if labelled and _are_a_board(game, labelled):
        _make_board_of(game, labelled)
    for field in game.fields:
        key = field.key_line
        if key.name in origin.keys:
            first_line, _text = origin.keys[key.name]
            raise _repeated(key.key, field.place, first_line)
        origin.keys[key.name] = (field.number, field.lines[0])
        if key.name not in KEYS:
            if key.plain and not game.has_divider:
                field.refuse_hidden_moves()
            free[key.key] = field.read(game.comments)
        elif key.name != "scorpion":
            values[key.name] = field.read(game.comments)
    if origin.keys.keys() >= _KEYS_OF_A_STATE:
        return read_state(values | by_name(free), origin)
    if game.board:
        return _read_board(game.board, values, free, origin)
    _check_free_keys(free, values, origin)
    return read_header(values, free, origin)


def _are_a_board(game: GameText, labelled: list[Field]) -> bool:
    """Whether fields such as `Column 1` are a board. Beside other cards they are free keys."""
    from notation.reading.board import holds_cards

    names = {field.key_line.name for field in game.fields}
    if game.board or "columns" in names or "rows" in names:
        return False
    if "seed" not in names:
        return True
    return len(labelled) >= Variant.CLASSIC.rules.columns and all(map(holds_cards, labelled))


def _make_board_of(game: GameText, labelled: list[Field]) -> None:
    """Turn fields such as `Column 1`, numbered from 0 or from 1, into the game's board."""
    from notation.reading.board import Board

    game.fields = [field for field in game.fields if field not in labelled]
    board = Board(labelled[0].place, "columns")
    game.open_board(board)
    in_order = sorted(labelled, key=lambda field: field.key_line.column or 0)
    first_number = 0 if in_order[0].key_line.column == 0 else 1
    for number, field in enumerate(in_order, first_number):
        if field.key_line.column != number or len(field.lines) > 1:
            message = _("column {column} is expected here", column=number)
            advice = _("give each column one line, even an empty one, as in 'Column 3: --'")
            raise bad_deal(message, advice, field.place)
        board.add_column(field)
        game.add_comment_beside_cards(field.number, field.lines[0])


def _read_board(
    board: "Board", values: dict[str, Node], free: dict[str, Node], origin: Origin
) -> Record:
    from notation.reading.board_footer import check_footer
    from notation.reading.board_layout import read_board

    origin.keys.setdefault("columns", (board.place.line, board.place.text))
    layout, origin.how_read = read_board(board, values)
    if board.title:
        origin.keys["stock-rule"] = origin.keys["columns"]
    _check_free_keys(free, {*values, "columns", board.key or "columns"}, origin)
    record = read_header(values, free, origin, layout)
    if board.footer:
        check_footer(board.footer, record.layout)
    if board.title and board.title["seed"]:
        note_source(record, {"seed": Node(board.title["seed"], board.place)})
    return record


def _read_object(game: GameText, braces: "Braces", origin: Origin) -> Record:
    typed = braces.read(game.comments)
    named = by_name(typed)
    if "scorpion" in named:
        check_version(named["scorpion"])
    for key, node in typed.items():
        if as_name(key) in origin.keys:
            raise _repeated(key, node.place, braces.number)
        origin.keys[as_name(key)] = (node.place.line, node.place.text)
    if "face-down" in named and "columns" in named:
        return read_state(named, origin)
    values = {key: named[key] for key in KEYS if key in named}
    free = {key: node for key, node in typed.items() if as_name(key) not in KEYS}
    _check_free_keys(free, named, origin)
    return read_header(values, free, origin)


def _check_free_keys(free: dict[str, Node], present: Collection[str], origin: Origin) -> None:
    for name in map(as_name, free):
        try:
            check_free_key(name, present)
        except ScorpionError as error:
            raise error.at(origin.place_of_key(name)) from None


def _no_header(game: GameText) -> ScorpionError:
    from notation.syntax.move_advice import instead_of_pgn

    place = game.first_text
    if place is None:
        return bad_file(_("there is no game here"), how_to_start(), Place(1))
    if game.starts_with_moves:
        line = read_line(place.text)
        first_move = line.place(place.line, line.tokens[0])
        return bad_file(_("these moves have no deal"), how_to_start(), first_move)
    advice = (
        _advice_on_colon(place.text)
        or instead_of_pgn(place.text)
        or sentences(how_to_start(), _("a title or a note starts with #"))
    )
    return bad_file(_("this is neither a header nor a comment"), advice, place)


def _advice_on_colon(text: str) -> str | None:
    """Advice for a line such as `seed 42` or `seed=42`, which lacks only its colon."""
    words = text.replace("=", " ").split(maxsplit=1)
    if len(words) == 2 and as_name(words[0]) in KEYS:
        return _("did you mean {guess}?", guess=quoted(": ".join(words).strip()))
    return None


def _repeated(key: str, place: Place, first: int) -> ScorpionError:
    message = _("the key {key} is repeated: line {line} has it too", key=quoted(key), line=first)
    return bad_file(message, _("to start another game, put --- between them"), place)
