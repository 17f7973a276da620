from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

from notation import Record, ScorpionError
from notation.deals import source_note
from notation.errors import bad_call
from notation.language import _
from notation.record import all_variations
from notation.syntax.keys import check_free_key
from notation.syntax.spelling import as_name
from notation.writing.board import title
from notation.writing.records import game_text
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Destination, OutputFlow
from scorpion_cli.console.output import Status, notice
from scorpion_cli.engine.game import Game, moves_to_play
from scorpion_cli.engine.hidden import hidden
from scorpion_cli.engine.reviews import without_review_keys
from scorpion_cli.render import text
from scorpion_cli.render.json_lines import json_line, state_object

_FORMATS = ("text", "yaml", "json", "svg", "html", "moves", "sco", "line")


@options.command(
    _("Write a position or a game as text, data, a picture or a page."),
    _(
        "yaml, json and line are a position with its hidden cards, and sco is the record. The"
        " others show the player's view: html steps through the game, and moves is the bare moves."
    ),
    example="scorpion export game.sco --at 5 -o board.svg",
)
def export(
    inputs: options.OneGame,
    output: Annotated[Destination, options.written_as(*_FORMATS)],
    at: options.At = None,
    reveal: options.Reveal = False,
    hide: bool = options.flag(
        _("Leave out the hidden cards, the deal number and comments."), "--hide"
    ),
) -> Status:
    if reveal and hide:
        raise bad_call(_("--reveal and --hide do not go together"))
    flow = OutputFlow(inputs, output)

    def exported(record: Record) -> Iterable[str]:
        if output.format == "html":
            return _page(record, at, reveal, hide)
        return [_text(output.format, record, at, reveal, hide)]

    return flow.write(chain.from_iterable(flow.results(exported, only_one=True)))


def _text(form: str, record: Record, at: int | None, reveal: bool, hide: bool) -> str:
    game = Game.from_record(record, at)
    seed = None if hide else game.seed
    match form:
        case "text":
            return f"{title(game.position, seed)}\n\n{text.board(game.last_step, reveal)}\n"
        case "yaml":
            return game_text(snapshot(game, hide))
        case "json":
            state = state_object(game, record.origin.game, reveal=not hide)
            return json_line(state | {"seed": None} if hide else state)
        case "line":
            return f"{(game.position.masked() if hide else game.position).line}\n"
        case "sco":
            return game_text((_hidden(game) if hide else game).to_record())
        case "moves":
            return "".join(f"{move}\n" for move in game.moves)
        case _:
            from notation.writing.svg import picture

            view = game.position if reveal else game.position.masked()
            return picture(view, seed, game.moves_made, *game.last_step[1:])


def _page(record: Record, at: int | None, reveal: bool, hide: bool) -> Iterator[str]:
    from scorpion_cli.render.page import page

    game = _hidden(Game.from_record(record, at)) if hide else Game.from_record(record)
    return page(game, moves_to_play(record, at or 0), reveal)


def _hidden(game: Game) -> Game:
    record = game.to_record()
    if record.comments or any(line.comments for line in all_variations(record)):
        notice(_("the comments are left out, since any of them may give a card away"))
    return hidden(game)


def snapshot(game: Game, hide: bool) -> Record:
    """The game's position as a record of its own."""
    position = game.position.masked() if hide else game.position
    record = Record(position.layout, position.variant, position.stock_rule, spelled_out=True)
    if hide:  # even a free key may name the deal
        return record
    keys = without_review_keys(game.header)
    record.header = {key: value for key, value in keys.items() if _may_stay(key)}
    if game.seed is not None and not game.moves_made:
        record.seed = game.seed
    elif game.seed is not None:
        record.header = {k: v for k, v in record.header.items() if as_name(k) != "from"}
        record.header["from"] = source_note(game.seed, game.moves_made)
    return record


def _may_stay(key: str) -> bool:
    """A key such as `speed` could not be read beside no `seed`."""
    try:
        check_free_key(as_name(key), ("scorpion", "variant", "stock-rule", "columns", "stock"))
    except ScorpionError:
        return False
    return True
