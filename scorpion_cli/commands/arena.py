from collections.abc import Iterator
from typing import Annotated

import typer

from notation.errors import MAX_MOVES, bad_call
from notation.language import _
from notation.record import check_player_name
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import STDIN
from scorpion_cli.commands import options
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.console.progress import warn_undecided, with_progress
from scorpion_cli.render.json_lines import bots_view

_DEALS = options.takes("PATH", _("Take the deals from this file or folder."), "--deals")
_MAX_MOVES = options.takes("N", _("The most moves in a game."), min=1, max=MAX_MOVES)
_RECORD = options.takes("FILE", _("Keep every game in this file."), "--record")


def _bot_names() -> list[str]:
    from glob import glob

    from scorpion_cli.batch.bots import BUILT_IN

    return [*BUILT_IN, *(f"{name}:" for name in glob("*.py"))]


@options.command(
    _("Have bots play the same deals, and compare them."),
    _(
        "A bot is first, careless, greedy, chain or hint; module:function or file.py:function; or a"
        " command line in quotes. It is trusted code, and is not sandboxed."
    ),
    example="scorpion arena greedy mine.py:choose --seeds 1..2000 --winnable",
)
def arena(
    reading: options.UnderRules,
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", autocompletion=_bot_names)],
    seeds: options.Seeds = None,
    paths: Annotated[list[str] | None, _DEALS] = None,
    winnable: options.Winnable = False,
    move_time: Annotated[float, options.seconds(_("The time for one move."))] = 10,
    max_moves: Annotated[int, _MAX_MOVES] = 500,
    record_path: Annotated[str | None, _RECORD] = None,
    force: options.Force = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
) -> Status:
    from scorpion_cli.batch.arena import Arena, Scoreboard, record_of, row_of
    from scorpion_cli.batch.bots import Limits
    from scorpion_cli.batch.workers import Pool, spread
    from scorpion_cli.commands.many_deals import Deals, claim_beside, pool_of, write_or_drop
    from scorpion_cli.render.summaries import arena_lines
    from scorpion_cli.solver.solution import Verdict

    inputs = Inputs(paths or [], reading, output=record_path)
    deals, limits = Deals(seeds, inputs, as_json), Limits(move_time, max_moves)
    plan = Arena(tuple(bots), limits, winnable, bots_view, not scheduler)
    scoreboard, writer, status = Scoreboard(bots), FileWriter(), Status.DONE
    if record_path == STDIN:
        raise bad_call(_("- cannot be the output here: name a file"))
    for name in bots if record_path else ():
        check_player_name(name)
    seen = claim_beside(inputs, record_path, force) if record_path else None

    def records(pool: Pool) -> Iterator[str]:
        rounds = spread(plan.play, deals, pool)
        for deal, outcomes in with_progress(rounds, deals.describe, deals.size):
            if isinstance(outcomes, Verdict):
                if outcomes is Verdict.UNKNOWN:
                    warn_undecided(f"{deal.file}:{deal.game}" if deal.file else deal.seed)
                continue
            scoreboard.add(outcomes)
            for bot, outcome in zip(bots, outcomes, strict=True):
                if record_path:
                    yield writer.add(record_of(bot, deal, outcome))
                if as_json:
                    write_object(row_of(bot, deal, outcome))

    try:
        with pool_of(jobs, scheduler, deals.size) as pool:
            write_or_drop(record_path, records(pool), seen)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    for each in scoreboard.summaries() if as_json else ():
        write_object({"summary": each})
    if not as_json:
        write("\n".join(arena_lines(list(scoreboard.summaries()))))
    return status or deals.flow.status
