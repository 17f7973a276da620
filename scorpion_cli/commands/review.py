"""The commands that look back over a game: analyze and review."""

import json
import sys
from enum import StrEnum
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.writing import FileWriter
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import check_output, deliver, for_each_game
from scorpion_cli.console.output import Status, is_terminal, write, write_object
from scorpion_cli.console.progress import moves_judged
from scorpion_cli.console.sources import Source, saved_game
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards
from scorpion_cli.render import json_lines
from scorpion_cli.solver import MAX_NODES
from scorpion_cli.terminal.findings import show_findings


class Format(StrEnum):
    SCO = "sco"
    HTML = "html"


@options.described(
    _("Find the move that threw a game away, why, and whether it was a mistake or bad luck."),
    _("On a terminal it shows the board. Otherwise it prints the record with comments added."),
    example="scorpion analyze game.sco",
)
def analyze(
    file: options.GameFile = None,
    game_number: options.GameNumber = None,
    at: options.At = None,
    as_json: options.AsJson = False,
    max_nodes: options.MaxNodes = MAX_NODES,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.advice.annotate import annotated
    from scorpion_cli.advice.review import diagnose

    writer = FileWriter()

    def answer(record: Record) -> Status:
        game = Game.from_record(record, at)
        require_known_cards(game.start)
        findings = diagnose(game, max_nodes)
        found = findings.worded()
        if as_json:
            write_object(json_lines.analysis_object(found, game, record.origin.game))
        elif is_terminal(sys.stdout):
            show_findings(game, found)
        else:
            write(writer.add(annotated(game, findings)), end="")
        return Status.DONE if found.analysis.decided else Status.UNDECIDED

    source = Source(
        saved_game() if file is None else file, None, variant, stock_rule, game_number, encoding
    )
    return for_each_game(source, as_json, answer)


@options.described(
    _("Judge every move on what the player could see."),
    _(
        "On a terminal it shows a summary. Otherwise it prints the record with marks, and with the"
        " best move beside each bad one."
    ),
    example="scorpion review game.sco -o game.html",
)
def review(
    file: options.GameFile = None,
    game_number: options.GameNumber = None,
    at: options.At = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format", case_sensitive=False, help=_("Default: by the extension of -o, or sco.")
        ),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    max_nodes: options.MaxNodes = MAX_NODES,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.advice.annotate import annotated
    from scorpion_cli.advice.review import judge_every_move
    from scorpion_cli.render.pages.game_page import page

    if as_json and form:
        raise ScorpionError("bad-call", _("--json and --format do not go together"))
    check_output(output, force)
    is_page = form is Format.HTML or (
        not (form or as_json) and (output or "").lower().endswith((".html", ".htm"))
    )
    source = Source(
        saved_game() if file is None else file, None, variant, stock_rule, game_number, encoding
    )
    writer = FileWriter()
    texts: list[str] = []

    def answer(record: Record) -> Status:
        game = Game.from_record(record, at)
        findings = judge_every_move(game, max_nodes, moves_judged)
        found = findings.worded()
        if as_json:
            texts.append(
                json.dumps(json_lines.review_object(found, game, record.origin.game)) + "\n"
            )
        elif is_page:
            texts.extend(page(Game.from_record(annotated(game, findings)), 0, False, found))
        elif is_terminal(sys.stdout) and not (form or output):
            show_findings(game, found)
        else:
            texts.append(writer.add(annotated(game, findings)))
        if output is None:
            deliver(texts, None, force)
            texts.clear()
        return Status.DONE if found.analysis.decided else Status.UNDECIDED

    status = answer(source.one_game()) if is_page else for_each_game(source, as_json, answer)
    if texts and not (status is Status.REFUSED and source.is_file(output or "")):
        source.guard(output)
        deliver(texts, output, force)
    return status
