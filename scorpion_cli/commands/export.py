"""The command `export`, which writes one position or game in another format."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated

from notation import Record, ScorpionError
from notation.deals import source_note
from notation.exceptions import bad_call
from notation.language import _
from notation.record import all_variations
from notation.syntax.keys import check_free_key
from notation.syntax.names import as_name
from notation.writing.board import title
from notation.writing.records import game_text
from scorpion_cli.commands import options
from scorpion_cli.console.destination import Destination
from scorpion_cli.console.output import Status, notice
from scorpion_cli.console.output_flow import OutputFlow
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.playback import moves_to_play
from scorpion_cli.engine.reviews import without_review_keys
from scorpion_cli.engine.spoilers import without_spoilers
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


def _text(format: str, record: Record, at: int | None, reveal: bool, hide: bool) -> str:
    game = Game.from_record(record, at)
    # The deal's number would give the hidden cards away.
    seed = None if hide else game.seed
    match format:
        case "text":
            return f"{title(game.position, seed)}\n\n{text.board(game.last_step, reveal)}\n"
        case "yaml":
            return game_text(_snapshot(game, hide))
        case "json":
            state = state_object(game, record.origin.game, reveal=not hide)
            if hide:
                state["seed"] = None
            return json_line(state)
        case "line":
            position = game.position.masked() if hide else game.position
            return f"{position.line}\n"
        case "sco":
            written = _with_cards_hidden(game) if hide else game
            return game_text(written.to_record())
        case "moves":
            return "".join(f"{move}\n" for move in game.moves)
        case _:
            from notation.writing.svg import picture

            view = game.position if reveal else game.position.masked()
            step = game.last_step
            return picture(view, seed, game.moves_made, step.move, step.turned_up, step.completed)


def _page(record: Record, at: int | None, reveal: bool, hide: bool) -> Iterator[str]:
    from scorpion_cli.render.page import page

    # A page holds the whole game and opens at `at`, unless later moves would give cards away.
    game = _with_cards_hidden(Game.from_record(record, at)) if hide else Game.from_record(record)
    return page(game, moves_to_play(record, at or 0), reveal)


def _with_cards_hidden(game: Game) -> Game:
    """Give the game without the cards that it never turns up, or anything that could name them."""
    record = game.to_record()
    if record.comments or any(line.comments for line in all_variations(record)):
        notice(_("the comments are left out, since any of them may give a card away"))
    return without_spoilers(game)


def _snapshot(game: Game, hide: bool) -> Record:
    """Give the game's position as a record of its own, with no moves."""
    position = game.position.masked() if hide else game.position
    record = Record(position.layout, position.variant, position.stock_rule, spelled_out=True)
    if hide:
        # The whole header is left out, since any of its keys may name the deal.
        return record
    keys = without_review_keys(game.header)
    record.header = {key: value for key, value in keys.items() if _is_key_allowed(key)}
    if game.seed is not None and not game.moves_made:
        record.seed = game.seed
    elif game.seed is not None:
        record.header = {
            key: value for key, value in record.header.items() if as_name(key) != "from"
        }
        record.header["from"] = source_note(game.seed, game.moves_made)
    return record


def _is_key_allowed(key: str) -> bool:
    """Whether the snapshot can be read with this key in its header.

    A snapshot may lack the key `seed`, and a key such as `speed` is then refused as a misspelling.
    """
    try:
        check_free_key(as_name(key), ("scorpion", "variant", "stock-rule", "columns", "stock"))
    except ScorpionError:
        return False
    return True
