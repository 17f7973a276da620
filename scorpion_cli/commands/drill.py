import os
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Annotated

from notation.deals import Seed, seeds_from
from notation.language import _, ngettext
from scorpion_cli import __version__
from scorpion_cli.advice.dealing import DealFilter, random_seed, wanted_deals
from scorpion_cli.batch.training import exercises
from scorpion_cli.collection.source import keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.console.flow import Flow
from scorpion_cli.console.output import Status, is_interactive, notice, warn, write, write_object
from scorpion_cli.console.pipe import Pipe, PipedLines
from scorpion_cli.console.progress import games_reviewed
from scorpion_cli.console.transcript import Transcript
from scorpion_cli.engine.game import Game
from scorpion_cli.play import events
from scorpion_cli.play.actions import Action
from scorpion_cli.play.drill import Drill, Exercise, is_right, slips_in, traps
from scorpion_cli.prompt.reading import command_words
from scorpion_cli.render.json_lines import judgement_object
from scorpion_cli.render.review_text import costs
from scorpion_cli.render.training import grade_lines, source_object, source_of
from scorpion_cli.storage.training import Store

_MAX_NODES = 2000  # trying another deal is quicker than deciding a hard one


@options.command(
    _("Find the best move in one position after another, and be graded."),
    _(
        "The positions are those of your slips, in the files named or in your saved games, and then"
        " from new deals. On a terminal a right answer is remembered, and a miss comes back after a"
        " day and after a week. Ends with 3 if there is no position to ask."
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
    flow = Flow(inputs, as_json, shows_progress=False)
    warnings: list[str] = []  # they wait while the screen is up

    def tell(text: str) -> None:
        (warnings.append if on_terminal else warn)(text)

    with closing(Store(__version__, tell, may_write=on_terminal)) as store:
        asked = islice(_each_once(_exercises(flow, seed, store, on_terminal)), count)
        try:
            if (first := next(asked, None)) is None:
                notice(_("there is no position to ask: no move is marked ? or ?? in a review"))
                return flow.status.then(Status.NO)
            if not on_terminal:
                return DrillPipe(Drill(first, asked), as_json).run(PipedLines()).then(flow.status)
            _on_a_terminal(Drill(first, asked), store, count, ascii)
        finally:
            for text in warnings:
                warn(text)
    return flow.status


def _on_a_terminal(session: Drill, store: Store, count: int, ascii: bool) -> None:
    from scorpion_cli.terminal.display import Display
    from scorpion_cli.terminal.screens import DrillScreen
    from scorpion_cli.terminal.window import Window

    window = Window(Display(ascii, reveal=False))
    screen = DrillScreen(session, window, count)
    with window.display.speaking():
        session.open([store.hear, screen.hear])
    try:
        window.run(screen)
    finally:
        summary(session, as_json=False)


def _exercises(
    flow: Flow, seed: Seed | None, store: Store, on_terminal: bool
) -> Iterator[Exercise]:
    if flow.inputs.paths:
        records = flow.results(lambda record: Game.from_record(record).stated_record())
        # A file's error is told before the screen opens, which would hide it. Records wait
        # meanwhile, and not games, which hold every position.
        for record in list(records) if on_terminal else records:
            name, number = os.path.basename(record.origin.file or ""), record.origin.game
            yield from slips_in(Game.from_record(record), name + f":{number}" * (number > 1))
        return
    seeds = iter(random_seed, None) if seed is None else seeds_from(seed)
    new = traps(wanted_deals(seeds, *flow.inputs.reading.rules, DealFilter(), _MAX_NODES))
    yield from exercises(store, warn, games_reviewed, new) if seed is None else new


def _each_once(found: Iterator[Exercise]) -> Iterator[Exercise]:
    asked = set()
    for each in found:
        if each.view not in asked:
            asked.add(each.view)
            yield each


class DrillPipe(Pipe):
    session: Drill
    words = command_words(on_terminal=True)  # `why` is one of them

    def __init__(self, session: Drill, as_json: bool) -> None:
        transcript = Transcript(as_json, advise=lambda: source_object(session.exercise))
        super().__init__(session, transcript, keep_going=True)
        session.open([self.hear])

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Graded(grade=grade, reason=reason) if self.transcript.as_json:
                facts = judgement_object(grade) | {"right": is_right(grade), "reason": reason}
                write_object({"grade": facts})
            case events.Graded():
                write("\n".join(grade_lines(event)))
            case events.Explained(game, number, judged) if self.transcript.as_json:
                self.transcript.state(game, number, {"why": costs(judged)})
            case events.Explained(judged=judged):
                write(costs(judged))
            case events.Opened(game, number) if self.transcript.is_prose:
                self.transcript.opening(game, number)
                write(f"({source_of(self.session.exercise)})")
                write(_("Which move keeps most of the chance to win?"))
            case _:
                super().hear(event)

    def explain(self) -> None:
        self.session.explain()

    def do(self, action: Action) -> None:
        super().do(action)
        if self.session.is_answered:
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
    write(said if drill.answered else _("You answered no position."))
