import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from notation.errors import ScorpionError
from notation.record import Record
from scorpion_cli.commands import options
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import require_known_cards
from scorpion_cli.fronts.each_game import located
from scorpion_cli.fronts.output import Status, is_terminal, notice
from scorpion_cli.fronts.sources import STDIN, Source, standard_input
from scorpion_cli.fronts.transcript import Transcript, check_expectation


def play(
    file: Annotated[
        str | None, typer.Argument(metavar="SOURCE", help="A deal file, or a record to go on from.")
    ] = None,
    seed: options.Seed = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    any_deal: Annotated[
        bool, typer.Option("--any", help="Pick any deal, not only one that can be won.")
    ] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with your last game.")] = False,
    game_number: options.GameNumber = None,
    at: options.At = None,
    record_path: Annotated[
        str | None, typer.Option("--record", metavar="FILE", help="Keep the game in this file.")
    ] = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="On a pipe, go on after a refused move.")
    ] = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    ascii: options.Ascii = False,
    encoding: options.Encoding = None,
) -> Status:
    """Play a game, at a prompt or from moves piped in.

    With no source, a random deal that can be won is picked.

    Example: scorpion play --seed 5 --record game.sco
    """
    from scorpion_cli.session.session import Session
    from scorpion_cli.storage.recorder import Recorder

    if file == STDIN or record_path == STDIN:
        message = "play reads its moves from standard input, so - cannot be a file here"
        raise ScorpionError("bad-call", message, "name a file, or use --seed")
    resumed = _game_to_resume(file, seed) if resume else None
    source = Source(
        str(resumed) if resumed else file, seed, variant, stock_rule, game_number, encoding
    )
    is_random = source.path is None and seed is None
    record = _random_deal(source, any_deal) if is_random else source.one_game()
    game = Game.from_record(record, at)
    try:
        require_known_cards(game.steps[0].position)
    except ScorpionError as error:
        raise located(error, record) from None
    is_whole = game.moves_made == len(record.moves) and not (
        record.origin.fault or source.overrides
    )
    session = Session(game, record.origin.game, any_deal, force)
    session.is_sure_win = is_random and not any_deal
    if record_path is not None:
        is_continued = is_whole and _is_only_game_of(source, record_path)
        session.recorder = Recorder(record_path, game, force or is_continued)

    if is_terminal(sys.stdin) and is_terminal(sys.stdout) and not (as_json or quiet):
        from scorpion_cli.fronts.display import Display
        from scorpion_cli.fronts.terminal import Terminal

        own_file = resumed if is_whole and resumed and _is_only_game_of(source, resumed) else None
        status = Terminal(session, Display(ascii, reveal), own_file).run()
        return status or check_expectation(session.game, expect)

    from scorpion_cli.fronts.pipe import play_on_pipe

    transcript = Transcript(as_json, quiet, reveal)
    if transcript.is_prose:
        session.game = transcript.tell(record, at)
    else:
        transcript.opening(game, session.number)
    if is_random and quiet:
        notice(f"this is deal {game.seed}")
    lines = Source(STDIN, encoding=None if file else encoding).lines(standard_input())
    return play_on_pipe(session, lines, transcript, keep_going, expect)


def _game_to_resume(file: str | None, seed: int | None) -> Path:
    from scorpion_cli.storage.saved import last_game

    if file is not None or seed is not None:
        raise ScorpionError("bad-call", "--resume takes no file and no --seed")
    return last_game(unfinished=True)


def _random_deal(source: Source, any_deal: bool) -> Record:
    from scorpion_cli.advice.dealing import random_deal

    return random_deal(*source.rules, winnable=not any_deal)


def _is_only_game_of(source: Source, path: str | Path) -> bool:
    if source.path is None or not os.path.isfile(path) or not os.path.samefile(source.path, path):
        return False
    return source.game is None or sum(1 for _ in Source(source.path).games()) == 1
