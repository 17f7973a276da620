from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from notation.deals import Seed, seeds_from
from notation.language import _
from scorpion_cli.advice.dealing import DealFilter, random_seed, wanted_deals
from scorpion_cli.collection.source import keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.commands.declaring import command
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, is_interactive, notice, warn
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position

_MAX_NODES = 2000  # trying another deal is quicker than deciding a hard one


@command(
    _("Find the best move in one position after another, and be graded."),
    _(
        "The positions are those of your mistakes, in the files named or in your saved games, and"
        " then from new deals. Nothing is saved. Ends with 3 if there is no position to ask."
    ),
    example="scorpion drill --count 10",
)
def drill(
    inputs: options.Games,
    seed: options.Seed = None,
    count: Annotated[int, options.takes("N", _("How many positions."), min=1, max=9999)] = 5,
    as_json: options.AsJson = False,
    ascii: options.Ascii = False,
) -> Status:
    from scorpion_cli.console.drill_pipe import DrillPipe, summary
    from scorpion_cli.console.pipe import PipedLines
    from scorpion_cli.play.drill import Drill

    keep_stdin_for_moves(*inputs.paths)
    inputs.refuse_paths_beside(seed)
    on_terminal = is_interactive() and not as_json
    if on_terminal:
        notice(_("looking for a position to ask..."))
    flow = Flow(inputs, as_json, shows_progress=False)
    views = islice(_each_once(_views(flow, seed, on_terminal)), count)
    if (first := next(views, None)) is None:
        notice(_("there is no position to ask: no move is marked ? or ?? in a review"))
        return flow.status.then(Status.NO)
    session = Drill(first, views)
    if not on_terminal:
        return DrillPipe(session, as_json).run(PipedLines()).then(flow.status)
    from scorpion_cli.terminal.display import Display
    from scorpion_cli.terminal.drilling import DrillTable
    from scorpion_cli.terminal.window import Window

    window = Window(Display(ascii, reveal=False))
    try:
        window.run(DrillTable(session, window, count))
    finally:
        summary(session, as_json=False)
    return flow.status


def _views(flow: Flow, seed: Seed | None, on_terminal: bool) -> Iterator[Position]:
    from scorpion_cli.play.exercises import mistakes, traps
    from scorpion_cli.storage.saved import saved_games

    if flow.inputs.paths:
        records = flow.results(lambda record: Game.from_record(record).stated_record())
        # A file's error is told before the screen opens, which would hide it. Records wait
        # meanwhile, and not games, which hold every position.
        yield from mistakes(map(Game.from_record, list(records) if on_terminal else records))
        return
    if seed is None:
        yield from mistakes((saved.game for saved in saved_games(warn)), gives_up=True)
    seeds = iter(random_seed, None) if seed is None else seeds_from(seed)
    yield from traps(wanted_deals(seeds, *flow.inputs.reading.rules, DealFilter(), _MAX_NODES))


def _each_once(views: Iterator[Position]) -> Iterator[Position]:
    asked = set()
    for view in views:
        if view not in asked:
            asked.add(view)
            yield view
