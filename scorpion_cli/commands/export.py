import json
import os
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.variants import Result
from notation.writing import game_text
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import deliver
from scorpion_cli.console.output import notice, warn
from scorpion_cli.console.sources import Source
from scorpion_cli.engine.game import Game, moves_to_play
from scorpion_cli.engine.hidden import has_unknown_cards
from scorpion_cli.engine.snapshot import snapshot
from scorpion_cli.render import text
from scorpion_cli.render.hiding import hidden
from scorpion_cli.render.json_lines import state_object
from scorpion_cli.solver import NOTE_MARK


class Format(StrEnum):
    TEXT = "text"
    YAML = "yaml"
    JSON = "json"
    SVG = "svg"
    HTML = "html"
    MOVES = "moves"
    SCO = "sco"
    LINE = "line"


_BY_EXTENSION = {f".{form}": form for form in Format}
_BY_EXTENSION |= {
    ".yml": Format.YAML,
    ".sco": Format.YAML,
    ".htm": Format.HTML,
    ".txt": Format.TEXT,
}


@options.described(
    _("Write a position or a game as text, data, a picture or a page."),
    _(
        "yaml, json and line are a position with its hidden cards, and sco is the record. The"
        " others show the player's view: html steps through the game, and moves is the bare moves."
    ),
    example="scorpion export game.sco --at 5 -o board.svg",
)
def export(
    file: options.SourcePath = None,
    seed: options.Seed = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format", case_sensitive=False, help=_("Default: by the extension of -o, or text.")
        ),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    game_number: options.GameNumber = None,
    at: options.At = None,
    reveal: options.Reveal = False,
    hide: Annotated[
        bool, typer.Option("--hide", help=_("Leave out the hidden cards and the deal number."))
    ] = False,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    encoding: options.Encoding = None,
) -> None:
    if reveal and hide:
        raise ScorpionError("bad-call", _("--reveal and --hide do not go together"))
    source = Source(file, seed, variant, stock_rule, game_number, encoding)
    record = source.one_game()
    source.guard(output)
    extension = os.path.splitext(output or "")[1].lower()
    chosen = form or _BY_EXTENSION.get(extension, Format.TEXT)
    texts = (
        _page(record, at, reveal, hide)
        if chosen is Format.HTML
        else [_render(chosen, record, at, reveal, hide)]
    )
    deliver(texts, output, force)
    if form is None and extension and extension not in _BY_EXTENSION:
        warn(
            _(
                "{extension} names no format, so text was written; --format names one",
                extension=extension,
            )
        )
    elif form is None and extension == ".sco" and moves_to_play(record, at):
        notice(_("{file} holds the position alone; --format sco keeps the moves too", file=output))


def _render(form: Format, record: Record, at: int | None, reveal: bool, hide: bool) -> str:
    game = Game.from_record(record, at)
    seed = None if hide else game.seed
    match form:
        case Format.TEXT:
            return f"{text.title(game.position, seed)}\n\n{text.board(game.last_step, reveal)}\n"
        case Format.YAML:
            return game_text(snapshot(game, hide))
        case Format.JSON:
            state = state_object(game, record.origin.game, reveal=not hide)
            return json.dumps(state | {"seed": None} if hide else state) + "\n"
        case Format.LINE:
            return f"{(game.position.masked() if hide else game.position).line}\n"
        case Format.SCO:
            return game_text((hidden(game) if hide else game).to_record())
        case Format.MOVES:
            return "".join(f"{move}\n" for move in game.moves)
        case _:
            from scorpion_cli.render.svg import picture

            return picture(game.last_step, seed, game.moves_made, reveal)


def _page(record: Record, at: int | None, reveal: bool, hide: bool) -> Iterator[str]:
    """A game that is lost, or was analyzed, gets a verdict, which would spoil any other."""
    from scorpion_cli.advice.review import diagnose
    from scorpion_cli.render.pages.game_page import page

    game = Game.from_record(record)
    is_analyzed = any(comment.text.startswith(NOTE_MARK) for comment in record.comments)
    has_verdict = (is_analyzed or game.status is Result.LOST) and not (
        hide or has_unknown_cards(game.start)
    )
    found = diagnose(game).worded() if has_verdict else None
    return page(hidden(game) if hide else game, moves_to_play(record, at or 0), reveal, found)
