"""The command `drill`, which picks the exercises and asks them on a terminal or a pipe.

An exercise is the position before one of the player's slips (a move that a review blamed), or a new
position with a chain: a series of moves that turns up a card. `length` counts a chain's moves.
"""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Annotated

from notation.deals import Seed, seeds_from
from notation.exceptions import bad_call
from notation.language import _
from scorpion_cli import __version__
from scorpion_cli.advice.dealing import DealFilter, random_seed, wanted_deals
from scorpion_cli.collection.source import keep_stdin_for_moves
from scorpion_cli.commands import options
from scorpion_cli.console.drill_pipe import DrillPipe
from scorpion_cli.console.game_flow import Flow
from scorpion_cli.console.output import Status, is_interactive, notice, warn, write_wrapped
from scorpion_cli.console.piped_lines import PipedLines
from scorpion_cli.console.progress import games_reviewed
from scorpion_cli.engine.game import Game
from scorpion_cli.play.drill import Drill
from scorpion_cli.play.exercises import Exercise, slips_in
from scorpion_cli.play.length import LONGEST, SHORTEST
from scorpion_cli.play.new_positions import position_with_a_chain
from scorpion_cli.render.drill_text import length_text, score_text
from scorpion_cli.storage.failures import Tell
from scorpion_cli.storage.training_store import Store

# The solver's limit is low, since trying another deal is quicker than solving a hard one.
_MAX_NODES = 2000
_LENGTH = _("Only new positions, with chains of N moves: 2 to 7, where 7 is seven or more.")
_Length = Annotated[int | None, options.takes("N", _LENGTH, min=SHORTEST, max=LONGEST)]


@options.command(
    _("Learn to see chains: play one exercise after another, and be graded."),
    _(
        "The exercises are the positions of your slips, in the files named or in your saved games,"
        " and then new ones whose chains grow as you get them right. On a terminal a miss comes"
        " back the next day, and again a week later. Ends with 3 if there is no position to ask."
    ),
    example="scorpion drill --count 10",
)
def drill(
    inputs: options.Games,
    seed: options.Seed = None,
    count: Annotated[int, options.takes("N", _("How many exercises."), min=1, max=9999)] = 5,
    length: _Length = None,
    as_json: options.AsJson = False,
    ascii: options.Ascii = False,
) -> Status:
    keep_stdin_for_moves(*inputs.paths)
    inputs.refuse_paths_beside(seed)
    if inputs.paths and length:
        raise bad_call(_("--length picks new positions, so it does not go with files"))
    on_terminal = is_interactive() and not as_json
    flow = Flow(inputs, as_json, shows_progress=False)
    # The screen would hide a warning, so on a terminal each waits until the end.
    warnings: list[str] = []
    tell = warnings.append if on_terminal else warn
    with closing(Store(__version__, tell, may_write=on_terminal)) as store:
        if inputs.paths:
            found = _slips_in_files(flow, on_terminal)
        else:
            found = _own_and_new_exercises(flow, store, seed, length, tell)
        exercises = islice(_each_once(found), count)
        try:
            first = next(exercises, None)
            if first is None:
                if inputs.paths:
                    notice(_("there is no position to ask: no move is marked ? or ?? in a review"))
                return flow.status.then(Status.NO)
            session = Drill(first, exercises)
            if not on_terminal:
                return DrillPipe(session, as_json, store.hear).run(PipedLines()).then(flow.status)
            _on_a_terminal(session, store, count, ascii)
        finally:
            for text in warnings:
                warn(text)
    return flow.status


def _on_a_terminal(session: Drill, store: Store, count: int, ascii: bool) -> None:
    from scorpion_cli.terminal.display import Display
    from scorpion_cli.terminal.drill_screen import DrillScreen
    from scorpion_cli.terminal.window import Window

    window = Window(Display(ascii, reveal=False))
    screen = DrillScreen(session, window, count, store)
    with window.display.speaking():
        session.open([store.hear, screen.hear])
    try:
        window.run(screen)
    finally:
        write_wrapped(score_text(session.answered, session.right, session.skipped))
        write_wrapped(length_text(store.length().moves))


def _slips_in_files(flow: Flow, on_terminal: bool) -> Iterator[Exercise]:
    records = flow.results(lambda record: Game.from_record(record).stated_record())
    # On a terminal all files are read first, since the full screen would hide their errors. The
    # list holds records and not games, because a game keeps every position in memory.
    for record in list(records) if on_terminal else records:
        name = os.path.basename(record.origin.file or "")
        if record.origin.game > 1:
            name += f":{record.origin.game}"
        yield from slips_in(Game.from_record(record), name)


def _own_and_new_exercises(
    flow: Flow, store: Store, seed: Seed | None, length: int | None, tell: Tell
) -> Iterator[Exercise]:
    """Yield the player's own exercises, unless `seed` or `length` is given, and then new ones.

    Each new one is sought only when it is wanted, since the answers so far set its chain's length.
    """
    if seed is None and length is None:
        # This loads `multiprocessing`, which is too slow for tab completion to wait for.
        from scorpion_cli.batch.own_slips import own_exercises

        yield from own_exercises(store, warn, games_reviewed)
    seeds = iter(random_seed, None) if seed is None else seeds_from(seed)
    deals = wanted_deals(seeds, *flow.inputs.reading.rules, DealFilter(), _MAX_NODES)
    while True:
        moves = length or store.length().moves
        view = position_with_a_chain(moves, deals)
        if view is None:
            tell(_("under these rules no exercise of length {length} was found", length=moves))
            return
        if seed is not None or not store.is_answered(view):
            yield Exercise(view, chain_length=moves, is_of_own_length=length is None)


def _each_once(found: Iterator[Exercise]) -> Iterator[Exercise]:
    seen = set()
    for each in found:
        if each.view not in seen:
            seen.add(each.view)
            yield each
