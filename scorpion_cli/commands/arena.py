"""The command `arena`, in which bots play the same deals and are compared."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from notation.exceptions import bad_call
from notation.free_keys import check_player_name
from notation.language import _
from notation.limits import MAX_MOVES
from notation.writing.records import FileWriter
from scorpion_cli.collection.inputs import Inputs
from scorpion_cli.collection.source import STDIN
from scorpion_cli.commands import options
from scorpion_cli.console.output import Status, write, write_object
from scorpion_cli.console.progress import warn_undecided, with_progress
from scorpion_cli.render.json_lines import bots_view
from scorpion_cli.storage.stamps import Stamp

if TYPE_CHECKING:
    from scorpion_cli.batch.arena import Round

_DEALS = options.takes("PATH", _("Take the deals from this file or folder."), "--deals")
_MAX_MOVES = options.takes("N", _("The most moves in a game."), min=1, max=MAX_MOVES)
_RECORD = options.output_name("FILE", _("Keep every game in this file."), "--record")


def _bot_names() -> list[str]:
    """Give the tab completions for a bot's name."""
    from glob import glob

    from scorpion_cli.batch.built_in_bots import BUILT_IN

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
    # These load slowly, and tab completion imports every command only to read its options.
    from scorpion_cli.batch.arena import Arena, record_of, row_of
    from scorpion_cli.batch.referee import Limits
    from scorpion_cli.batch.scoreboard import Scoreboard
    from scorpion_cli.batch.workers import spread
    from scorpion_cli.commands.many_deals import Deals, pool_of, write_or_drop
    from scorpion_cli.render.arena_text import arena_lines

    inputs = Inputs(paths or [], reading, output=record_path)
    deals = Deals(seeds, inputs, as_json)
    seen = _claim_record(record_path, inputs, bots, force) if record_path else None
    limits = Limits(move_time, max_moves)
    contest = Arena(tuple(bots), limits, winnable, bots_view, keeps_bots=not scheduler)
    scoreboard = Scoreboard(bots)

    def records(rounds: Iterable["Round"]) -> Iterator[str]:
        """Count and print each game as it comes, and give its text for `--record`."""
        writer = FileWriter()
        for each in _played(rounds):
            scoreboard.add(each.outcomes)
            for bot, outcome in zip(bots, each.outcomes, strict=True):
                if record_path:
                    yield writer.add(record_of(bot, each.deal, outcome))
                if as_json:
                    write_object(row_of(bot, each.deal, outcome))

    try:
        with pool_of(jobs, scheduler, deals.size) as pool:
            rounds = with_progress(spread(contest.play, deals, pool), deals.describe, deals.size)
            write_or_drop(record_path, records(rounds), seen)
        status = deals.flow.status
    except KeyboardInterrupt:
        # The games so far are still summed up.
        status = Status.INTERRUPTED
    if as_json:
        for summary in scoreboard.summaries():
            write_object({"summary": summary})
    else:
        write("\n".join(arena_lines(scoreboard.summaries())))
    return status


def _claim_record(path: str, inputs: Inputs, bots: list[str], force: bool) -> Stamp | None:
    """Check before any game that `--record` can be written. Give the file's stamp if it exists."""
    from scorpion_cli.commands.many_deals import claim_beside

    if path == STDIN:
        raise bad_call(_("- cannot be the output here: name a file"))
    for name in bots:
        check_player_name(name)
    return claim_beside(inputs, path, force)


def _played(rounds: Iterable["Round"]) -> Iterator["Round"]:
    """Leave out the deals that were skipped, and warn of each that might have been winnable."""
    for each in rounds:
        if each.skipped_as is None:
            yield each
        elif each.skipped_as == "unknown":
            deal = each.deal
            warn_undecided(f"{deal.file}:{deal.game}" if deal.file else deal.seed)
