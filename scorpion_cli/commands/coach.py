"""The command `coach`, which helps with a game whose hidden cards the program does not know."""

from notation import Record
from notation.language import _
from scorpion_cli.advice.dealing import DealFilter
from scorpion_cli.commands import options
from scorpion_cli.commands.running import Start, run_session
from scorpion_cli.commands.session_options import SECTIONS, SessionOptions, Setup
from scorpion_cli.console import table_entry
from scorpion_cli.console.output import Status
from scorpion_cli.engine.game import Game
from scorpion_cli.play.coach import Coach
from scorpion_cli.play.session import Settings
from scorpion_cli.storage.files import claim


@options.command(
    _("Be coached through a game on a real table, or in another program."),
    _(
        "With no source it asks for the table, row by row. Then it suggests each move, and asks"
        " which card turned up."
    ),
    example="scorpion coach --record game.sco",
    sections=SECTIONS,
)
def coach(setup: SessionOptions) -> Status:
    record = setup.named_game(is_coach=True) if setup.names_a_game else _typed_table(setup)
    if record is None:
        return Status.DONE
    start = Start(Coach, record, Game.from_record(record, setup.at), Settings(DealFilter()))
    return run_session(setup, start).status


def _typed_table(setup: Setup) -> Record | None:
    """Ask for the table. Give None if the player leaves."""
    rules = setup.inputs.reading.rules
    if setup.record_path and not setup.force:
        # A file that exists is refused now, before a whole table is typed in vain.
        claim(setup.record_path, force=False)
    if setup.is_on_terminal():
        return table_entry.at_the_prompt(*rules)
    return table_entry.from_a_pipe(*rules, setup.lines, setup.as_json, setup.keep_going)
