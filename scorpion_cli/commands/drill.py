from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from notation.deals import Seed, seeds_from
from notation.language import _, ngettext
from scorpion_cli.advice.dealing import DealFilter, random_seed, wanted_deals
from scorpion_cli.collection.source import keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, is_interactive, notice, warn, write, write_object
from scorpion_cli.console.pipe import Pipe, PipedLines
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.engine.game import Game
from scorpion_cli.engine.position import Position
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action
from scorpion_cli.play.drill import Drill, is_right, mistakes, traps
from scorpion_cli.render.json_lines import judgement_object
from scorpion_cli.render.review_text import grade_lines
from scorpion_cli.storage.saved import saved_games

_MAX_NODES = 2000  # trying another deal is quicker than deciding a hard one


@options.command(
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
    from scorpion_cli.terminal.screens import DrillScreen
    from scorpion_cli.terminal.window import Window

    window = Window(Display(ascii, reveal=False))
    try:
        window.run(DrillScreen(session, window, count))
    finally:
        summary(session, as_json=False)
    return flow.status


def _views(flow: Flow, seed: Seed | None, on_terminal: bool) -> Iterator[Position]:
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


class DrillPipe(Pipe):
    session: Drill

    def __init__(self, session: Drill, as_json: bool) -> None:
        super().__init__(session, Transcript(as_json), keep_going=True)
        session.open([self.hear])

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Graded(grade=grade) if self.transcript.as_json:
                facts = judgement_object(grade) | {"right": is_right(grade)}
                write_object({"grade": facts})
            case events.Graded(grade=grade):
                write("\n".join(grade_lines(grade)))
            case events.Opened(game, number) if self.transcript.is_prose:
                self.transcript.opening(game, number)
                write(_("Which move keeps most of the chance to win?"))
            case _:
                super().hear(event)

    def do(self, action: Action) -> None:
        self.session.do(action)
        if self.session.answered == self.session.number:
            self.session.ask_next()

    def close(self) -> None:
        summary(self.session, self.transcript.as_json)


def summary(drill: Drill, as_json: bool) -> None:
    if as_json:
        write_object({"summary": {"answered": drill.answered, "right": drill.right}})
        return
    said = ngettext(
        "You answered {right} of {count} position correctly.",
        "You answered {right} of {count} positions correctly.",
        drill.answered,
        right=drill.right,
    )
    write(said)
