import sys
from typing import Annotated

import typer

from notation.deals import Seed
from notation.errors import ScorpionError
from notation.language import _
from notation.record import Record
from notation.variants import Result
from scorpion_cli.advice.dealing import DealFilter, pick_deal
from scorpion_cli.advice.ease import Level
from scorpion_cli.commands import options
from scorpion_cli.console.each_game import located
from scorpion_cli.console.output import Status, is_terminal, notice, warn
from scorpion_cli.console.progress import deals_tried
from scorpion_cli.console.sources import STDIN, Source, standard_input
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards


@options.described(
    _("Play a game, at a prompt or from moves piped in."),
    _("With no source, a random deal that can be won is picked."),
    example="scorpion play --seed 5 --record game.sco",
)
def play(
    file: Annotated[
        str | None,
        typer.Argument(metavar="SOURCE", help=_("A deal file, or a record to go on from.")),
    ] = None,
    seed: options.Seed = None,
    variant: options.VariantName = None,
    stock_rule: options.StockRuleName = None,
    any_deal: Annotated[
        bool, typer.Option("--any", help=_("Pick any deal, not only one that can be won."))
    ] = False,
    level: options.LevelName = None,
    fair: options.Fair = False,
    daily: options.Daily = False,
    resume: options.Resume = False,
    game_number: options.GameNumber = None,
    at: options.At = None,
    record_path: options.RecordPath = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
    quiet: options.Quiet = False,
    keep_going: options.KeepGoing = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    ascii: options.Ascii = False,
    encoding: options.Encoding = None,
) -> Status:
    from scorpion_cli.commands.sitting import Sitting
    from scorpion_cli.play.session import Session

    if file == STDIN or record_path == STDIN:
        message = _("play reads its moves from standard input, so - cannot be a file here")
        raise ScorpionError("bad-call", message, _("name a file, or use --seed"))
    path = _game_to_resume(file, seed) if resume else file
    source = Source(path, seed, variant, stock_rule, game_number, encoding)
    is_random = path is None and seed is None
    wish = DealFilter(not any_deal, level, fair, daily)
    if wish.is_choosy and (any_deal or not is_random):
        message = _("--level, --fair and --daily pick a deal, so they go with no other source")
        raise ScorpionError("bad-call", message)
    record = _picked_deal(source, wish) if is_random else source.one_game()
    game = Game.from_record(record, at)
    try:
        require_known_cards(game.start)
    except ScorpionError as error:
        raise located(error, record) from None
    is_cut = game.moves_made < len(record.moves) or record.origin.fault or source.overrides
    session = Session(game, record.origin.game, wish)
    sitting = Sitting(session, source, not is_cut, is_random and not any_deal, record_path, force)

    if is_terminal(sys.stdin) and is_terminal(sys.stdout) and not (as_json or quiet):
        from scorpion_cli.terminal.display import Display

        return sitting.on_terminal(Display(ascii, reveal), expect)
    if is_random and quiet:
        notice(_("this is deal {seed}", seed=game.seed))
    if resume and game.status is not Result.PLAYING:
        notice(_("no saved game is unfinished, and the latest is over"))
    transcript = Transcript(as_json, quiet, reveal)
    lines = Source(STDIN, encoding=None if file else encoding).lines(standard_input())
    return sitting.on_pipe(transcript, lines, keep_going, expect)


def _game_to_resume(file: str | None, seed: Seed | None) -> str:
    from scorpion_cli.storage.saved import game_to_resume

    if file is not None or seed is not None:
        raise ScorpionError("bad-call", _("--resume takes no file and no --seed"))
    return game_to_resume(warn)


def _picked_deal(source: Source, wish: DealFilter) -> Record:
    from scorpion_cli.storage.saved import is_newcomer

    if source.game is not None:
        warn(_("--game is ignored, since there is no file to pick a game from"))
    if wish == DealFilter() and not (source.variant or source.stock_rule) and is_newcomer():
        wish = DealFilter(level=Level.GENTLE)
    return pick_deal(*source.rules, wish, deals_tried)
