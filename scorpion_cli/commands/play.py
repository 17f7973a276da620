from notation.errors import ScorpionError, bad_call
from notation.language import _
from notation.record import Record
from scorpion_cli.advice.dealing import DealFilter, pick_deal
from scorpion_cli.advice.ease import Level
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.commands.session_setup import SessionOptions
from scorpion_cli.console.flow import located
from scorpion_cli.console.output import Status, notice, warn
from scorpion_cli.console.progress import deals_tried
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.hidden import require_known_cards


@command(
    _("Play a game, at a prompt or from moves piped in."),
    _("With no source, a random deal that can be won is picked."),
    example="scorpion play --seed 5 --record game.sco",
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
) -> Status:
    wanted, is_random = DealFilter(not any_deal, level, fair, daily), not setup.names_a_game
    if wanted.is_choosy and (any_deal or not is_random):
        message = _("--level, --fair and --daily pick a deal, so they go with no other source")
        raise bad_call(message)
    record = _picked_deal(setup.inputs, wanted) if is_random else setup.named_game()
    game = Game.from_record(record, setup.at)
    try:
        require_known_cards(game.start)
    except ScorpionError as error:
        raise located(error, record) from None
    if is_random and quiet:
        notice(_("this is deal {seed}", seed=game.seed))
    if setup.resume and game.is_finished and not setup.is_on_terminal(quiet):
        notice(_("no saved game is unfinished, and the latest is over"))
    return setup.run(record, game, wanted, quiet, reveal, expect)


def _picked_deal(inputs: Inputs, wanted: DealFilter) -> Record:
    from scorpion_cli.storage.saved import is_newcomer

    reading = inputs.reading
    if inputs.numbers:
        warn(_("--game is ignored, since there is no file to pick a game from"))
    if wanted == DealFilter() and not (reading.variant or reading.stock_rule) and is_newcomer():
        wanted = DealFilter(level=Level.GENTLE)
    return pick_deal(*reading.rules, wanted, deals_tried)
