"""The command `play`, which loads a game or picks a new deal, and lets the user play it."""

from notation import Record, Result, ScorpionError
from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli.advice.dealing import DealFilter, pick_deal
from scorpion_cli.advice.levels import Level
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.commands import options
from scorpion_cli.commands.running import Start, run_session
from scorpion_cli.commands.session_options import SECTIONS, SessionOptions
from scorpion_cli.console.game_flow import with_origin
from scorpion_cli.console.output import Status, notice, warn
from scorpion_cli.console.progress import deals_tried
from scorpion_cli.console.transcript import check_expectation
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.unknown_cards import require_known_cards
from scorpion_cli.play.session import Session, Settings


@options.command(
    _("Play a game, at a prompt or from moves piped in."),
    _("With no source, a random deal that can be won is picked."),
    example="scorpion play --seed 5 --record game.sco",
    sections=SECTIONS,
)
def play(
    setup: SessionOptions,
    any_deal: bool = options.flag(_("Pick any deal, not only one that can be won."), "--any"),
    level: options.LevelName = None,
    fair: options.Fair = False,
    daily: options.Daily = False,
    quiet: options.Quiet = False,
    expect: options.Expect = None,
    reveal: options.Reveal = False,
    tutor: bool = options.flag(_("Hold a bad slip back, and give its lesson."), "--tutor"),
) -> Status:
    on_terminal = setup.is_on_terminal(quiet)
    if tutor and not on_terminal:
        raise bad_call(_("--tutor needs a terminal, and goes with neither --json nor --quiet"))
    wanted = DealFilter(not any_deal, level, fair, daily)
    must_pick_a_deal = not setup.names_a_game
    # The filter is choosy if `--level`, `--fair` or `--daily` is given.
    if wanted.is_choosy and (any_deal or not must_pick_a_deal):
        message = _("--level, --fair and --daily pick a deal, so they go with no other source")
        raise bad_call(message)
    record = _picked_deal(setup.inputs, wanted) if must_pick_a_deal else setup.named_game()
    if daily and on_terminal:
        # A player who has played today's deal already goes back to that game.
        record = setup.saved_game_or_deal(record)
    game = _playable_game(record, setup.at)
    if must_pick_a_deal and quiet:
        notice(_("this is deal {seed}", seed=game.seed))
    if setup.resume and game.is_finished and not on_terminal:
        notice(_("no saved game is unfinished, and the latest is over"))
    settings = Settings(wanted, reveal=reveal)
    start = Start(Session, record, game, settings, is_sure_win=must_pick_a_deal and wanted.winnable)
    ending = run_session(setup, start, quiet, tutor)
    if ending.status is not Status.DONE:
        return ending.status
    return _check_every_game(ending.session, expect)


def _playable_game(record: Record, at: int | None) -> Game:
    """Give the record's game after `at` moves. One with unknown cards (`??`) is refused."""
    game = Game.from_record(record, at)
    try:
        require_known_cards(game.start)
    except ScorpionError as error:
        raise with_origin(error, record) from None
    return game


def _check_every_game(session: Session, expect: Result | None) -> Status:
    """Compare the result of each of the session's games with `--expect`, and give the status."""
    results = sorted({*session.earlier_results, session.game.status})
    return max(check_expectation(result, expect) for result in results)


def _picked_deal(inputs: Inputs, wanted: DealFilter) -> Record:
    """Pick a deal that passes the filter. By default, a player's first deal is an easy one."""
    from scorpion_cli.storage.saved import is_newcomer

    # `inputs.reading` holds `--variant` and `--stock-rule`, and `inputs.numbers` holds `--game`.
    given = inputs.reading
    if inputs.numbers:
        warn(_("--game is ignored, since there is no file to pick a game from"))
    asks_for_nothing = wanted == DealFilter() and not (given.variant or given.stock_rule)
    if asks_for_nothing and is_newcomer():
        wanted = DealFilter(level=Level.GENTLE)
    return pick_deal(*given.rules, wanted, deals_tried)
